import { statSync } from "node:fs";
import { join } from "node:path";
import { z } from "zod";
import { InputError } from "../input/input-error.js";
import { parseJsonSource } from "../input/json.js";
import { readTextFile } from "../input/text-file.js";
import { validate } from "../input/validate.js";
import { RECORD_FORMAT, RUN_KINDS } from "./header.js";
import { type ProbeRecord, probeRecordSchema } from "./probe.js";
import { type RedteamRecord, redteamRecordSchema } from "./redteam.js";
import { RUN_FILE_LIMIT, RUN_FILES } from "./run-files.js";
import { type ScoreRecord, scoreRecordSchema } from "./score.js";

export type RunRecord = ScoreRecord | ProbeRecord | RedteamRecord;

const SCHEMAS = {
  score: scoreRecordSchema,
  probe: probeRecordSchema,
  redteam: redteamRecordSchema,
};

/** Reads a run's record, from its folder or its `run.json`. Fields that it does not know stay. */
export async function readRecord(run: string): Promise<RunRecord> {
  const isFolder = statSync(run, { throwIfNoEntry: false })?.isDirectory();
  const file = isFolder ? join(run, RUN_FILES.record) : run;
  const source = parseJsonSource(await readTextFile(file, RUN_FILE_LIMIT), { file });

  const { format } = validate(source, z.object({ format: z.int() }));
  if (format > RECORD_FORMAT) {
    throw new InputError(
      `The record is in format ${format}, and this Assay reads ${RECORD_FORMAT}.`,
      {
        at: { file },
        hint: "Upgrade Assay.",
      },
    );
  }
  const { kind } = validate(source, z.object({ kind: z.enum(RUN_KINDS) }));
  return validate<RunRecord>(source, SCHEMAS[kind]);
}
