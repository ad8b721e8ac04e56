import { type Stats, statSync } from "node:fs";
import { join } from "node:path";
import { z } from "zod";
import { MEGABYTE } from "../input/bounded.js";
import { InputError } from "../input/input-error.js";
import { parseJsonSource } from "../input/json.js";
import { readTextFile } from "../input/text-file.js";
import { type Source, validate } from "../input/validate.js";
import { parseJson } from "../text/json.js";
import { RECORD_FORMAT, RUN_KINDS, type RunKind } from "./header.js";
import { DEEPEST_NESTING } from "./large/json-walk.js";
import { type Outline, RESULT_LISTS } from "./large/outline.js";
import { outlines } from "./large/outlines.js";
import { checked, markStored } from "./large/stored.js";
import type { StoredFile } from "./large/stored-file.js";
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
const formatSchema = z.object({ format: z.int() });
const kindSchema = z.object({ kind: z.enum(RUN_KINDS) });

/** How much `readRecords` reads whole. */
const WHOLE_BYTES = 32 * MEGABYTE;

/** Reads a run's record, from its folder or its `run.json`. Fields that it does not know stay. */
export async function readRecord(run: string): Promise<RunRecord> {
  const file = fileOf(run);
  const source = parseJsonSource(await readTextFile(file, RUN_FILE_LIMIT), { file });
  if (nestsTooDeep(source.value)) {
    throw new InputError(`The record nests deeper than the limit of ${DEEPEST_NESTING} levels.`, {
      at: { file },
    });
  }
  return validate<RunRecord>(source, SCHEMAS[kindOf(source)]);
}

/**
 * Reads records of any size in all. Those past `wholeBytes` are outlines: their results' transcripts
 * are empty and their exchanges null, until `withEvidence` reads them.
 */
export async function readRecords(
  runs: readonly string[],
  wholeBytes: number = WHOLE_BYTES,
): Promise<RunRecord[]> {
  let room = wholeBytes;
  const files = runs.map(fileOf).map((path) => {
    const stats = statsOf(path);
    const { ino = 0, size = 0, mtimeMs = 0 } = stats?.isFile() ? stats : {};
    const isLarge = size > Math.max(room, 0) && size <= RUN_FILE_LIMIT;
    if (!isLarge) room -= size;
    return { path, ino, size, mtimeMs, isLarge };
  });
  const large = outlines(files.filter(({ isLarge }) => isLarge));
  const records: RunRecord[] = [];
  try {
    for (const file of files) {
      const outlined = file.isLarge ? recordIn((await large.next()).value, file) : undefined;
      // Whatever is wrong with a file, reading it whole says it best.
      records.push(outlined ?? (await readRecord(file.path)));
    }
  } finally {
    await large.return(undefined);
  }
  return records;
}

function fileOf(run: string): string {
  return statsOf(run)?.isDirectory() ? join(run, RUN_FILES.record) : run;
}

function statsOf(path: string): Stats | undefined {
  try {
    return statSync(path);
  } catch {
    // Reading it will say why.
    return undefined;
  }
}

function kindOf(source: Source): RunKind {
  const { format } = validate(source, formatSchema);
  if (format <= RECORD_FORMAT) return validate(source, kindSchema).kind;
  throw new InputError(
    `The record is in format ${format}, and this Assay reads ${RECORD_FORMAT}.`,
    {
      at: source.locate([]),
      hint: "Upgrade Assay.",
    },
  );
}

function nestsTooDeep(value: unknown, depth: number = 1): boolean {
  if (typeof value !== "object" || value === null) return false;
  return depth > DEEPEST_NESTING || Object.values(value).some((v) => nestsTooDeep(v, depth + 1));
}

type Compiled = { record: z.ZodType<RunRecord>; result: z.ZodType<object> };
const compiled: Partial<Record<RunKind, Compiled>> = {};

/** Compiling a schema repays its cost only on many results. */
function compiledFor(kind: RunKind): Compiled {
  compiled[kind] ??= {
    record: z.compile(SCHEMAS[kind]),
    result: z.compile(SCHEMAS[kind].shape.results.element),
  };
  return compiled[kind];
}

function recordIn(outline: Outline | undefined, file: StoredFile): RunRecord | undefined {
  const { text = "", spans = {} } = outline ?? {};
  const source = { value: parseJson(text), locate: (): { file: string } => ({ file: file.path }) };
  if (source.value === undefined) return undefined;
  const schemas = compiledFor(kindOf(source));
  const record = checked(source, schemas.record);
  const schema = schemas.result;
  markStored(record, { file, span: [0, file.size], schema: schemas.record });
  for (const list of record.kind === "redteam" ? RESULT_LISTS : (["results"] as const)) {
    const [results, places] = [(record[list] ?? []) as object[], spans[list] ?? []];
    // The list's key may be written with escapes, which the outline does not follow.
    if (results.length !== places.length) return undefined;
    for (const [n, span] of places.entries())
      markStored(results[n] as object, { file, span, schema });
  }
  return record;
}
