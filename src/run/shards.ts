import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { z } from "zod";
import { InputError } from "../input/input-error.js";
import type { RecordHeader } from "../record/header.js";
import { type RunRecord, readRecord } from "../record/read.js";
import { RUN_FILES } from "../record/run-files.js";
import { writeRecord } from "../record/write.js";
import { sum } from "../stats/descriptive.js";
import { count } from "../text/words.js";
import { openFolder, readStart } from "./folder.js";
import { holdingFolder } from "./hold.js";
import { readJournal, rewriteJournal } from "./journal.js";
import type { RunOptions } from "./options.js";

const placeSchema = z.object({ index: z.int().positive(), count: z.int().positive() });

export interface Shard<Made extends RunRecord = RunRecord> extends z.infer<typeof placeSchema> {
  folder: string;
  /** Without its results. */
  record: Made;
}

export type Shards<Made extends RunRecord = RunRecord> = [Shard<Made>, ...Shard<Made>[]];

/** The shards of one run, in order. It throws unless all are there, once each, and finished. */
export async function readShards(folders: readonly string[]): Promise<Shards> {
  const read: Shard[] = [];
  for (const folder of folders) read.push(await readShard(folder));
  const [first, ...rest] = read.sort((a, b) => a.index - b.index);
  if (first === undefined) throw new InputError("No run was given.");
  for (const [n, shard] of rest.entries()) {
    requireSameRun(first, shard);
    if (shard.index !== read[n]?.index) continue;
    throw new InputError(`Shard ${shard.index}/${shard.count} was given twice.`, {
      at: { file: shard.folder },
    });
  }
  if (read.length < first.count) {
    const gap = read.findIndex(({ index }, n) => index !== n + 1);
    const missing = gap === -1 ? read.length + 1 : gap + 1;
    throw new InputError(
      `Shard ${missing}/${first.count} is missing: ${read.length} of ${first.count} were given.`,
    );
  }
  return [first, ...rest];
}

async function readShard(folder: string): Promise<Shard> {
  const record = await readRecord(folder);
  const at = { file: folder };
  const place = placeSchema.safeParse(record.settings.shard);
  if (!place.success) throw new InputError("This run was not made with --shard.", { at });
  if (record.unfinished > 0) {
    throw new InputError(`This shard stopped with ${count(record.unfinished, "item")} left.`, {
      at,
      hint: "Finish it with --resume.",
    });
  }
  // The journal has the results again, and a large run should be held once.
  return { ...place.data, folder, record: { ...record, results: [] } };
}

function requireSameRun(first: Shard, other: Shard): void {
  const termsOf = ({ record, count: shards }: Shard): Record<string, unknown> => {
    const { kind, protocol_version, assay_version, settings } = record;
    return { kind, protocol_version, assay_version, ...settings, shard: shards };
  };
  const [was, is] = [termsOf(first), termsOf(other)];
  const key = Object.keys({ ...was, ...is }).find(
    (name) => !isDeepStrictEqual(was[name], is[name]),
  );
  if (key === undefined) return;
  throw new InputError(
    `This is not a shard of the same run as ${first.folder}: they differ in ${key}.`,
    {
      at: { file: other.folder },
    },
  );
}

/** Writes the run that the shards make together. `summarise` gets the results in a whole run's order. */
export async function joinShards<Result extends object, Body extends object>(
  shards: Shards,
  resultSchema: z.ZodType<Result>,
  summarise: (results: Result[]) => Body,
  options: Pick<RunOptions, "out" | "overwrite" | "onNotice">,
): Promise<RecordHeader & Body> {
  const placed = await Promise.all(shards.map((shard) => placedResults(shard, resultSchema)));
  const ordered = placed.flat().sort((a, b) => a.position - b.position);
  const body = summarise(ordered.map(({ result }) => result));

  const [{ record: first }] = shards;
  const { shard: _, ...settings } = first.settings;
  const journal = new Map(ordered.map(({ id, result }) => [id, result]));
  const record = {
    ...first,
    ...body,
    timestamp: shards.map((shard) => shard.record.timestamp).sort()[0] ?? first.timestamp,
    settings,
    elapsed_s: Math.round(sum(shards.map((shard) => shard.record.elapsed_s)) * 1000) / 1000,
  };
  await holdingFolder(options.out, async () => {
    await openFolder(settings, { ...options, isMerge: true });
    await rewriteJournal(join(options.out, RUN_FILES.journal), journal);
    await writeRecord(options.out, record, options.onNotice);
  });
  return record;
}

async function placedResults<Result>(
  { folder, index, count: shards }: Shard,
  schema: z.ZodType<Result>,
): Promise<{ id: string; position: number; result: Result }[]> {
  const file = join(folder, RUN_FILES.journal);
  const journal = await readJournal(file, schema);
  const { items = [...journal.keys()].sort() } = await readStart(folder);
  return items.map((id, n) => {
    const result = journal.get(id);
    if (result !== undefined) return { id, position: n * shards + index, result };
    throw new InputError(`The journal lacks the item ${id}.`, {
      at: { file },
      hint: "Give each shard's whole folder.",
    });
  });
}
