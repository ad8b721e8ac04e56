import { setMaxListeners } from "node:events";
import { join } from "node:path";
import { assayVersion, buildCommit } from "../package/build.js";
import { RECORD_FORMAT, type RecordHeader, type RunKind } from "../record/header.js";
import { RUN_FILES } from "../record/run-files.js";
import { writeRecord } from "../record/write.js";
import { openFolder, storedSettings } from "./folder.js";
import { holdingFolder } from "./hold.js";
import { appendToJournal, readJournal, rewriteJournal } from "./journal.js";
import { localRunner } from "./local-runner.js";
import { DEFAULT_SEED, type RunOptions } from "./options.js";
import type { Item, Plan, Runner } from "./plan.js";
import { inPool } from "./pool.js";
import { selectItems } from "./select.js";
import { storableBody } from "./storable.js";

/** Runs a plan's items into the journal, and writes and returns the record. */
export async function runPlan<Result extends object, Body extends { kind: RunKind }>(
  plan: Plan<Result, Body>,
  options: RunOptions,
): Promise<RecordHeader & Body> {
  const began = performance.now();
  const { out, shard, seed = DEFAULT_SEED } = options;
  const items = selectItems(plan.items, options);
  const failure = new AbortController();
  const signal = AbortSignal.any([failure.signal, ...(options.signal ? [options.signal] : [])]);
  setMaxListeners(0, signal);
  // Before the folder is touched, so that what is refused here replaces no run.
  const runner = await runnerFor(plan, items, { ...options, signal });

  return holdingFolder(out, async () => {
    const ids = shard && items.map(({ id }) => id);
    const { timestamp, settings } = await openFolder(storedSettings(plan, options), options, ids);
    const results = await finishItems(items, plan, runner, options, () => failure.abort());
    const record = {
      format: RECORD_FORMAT,
      timestamp,
      assay_version: assayVersion(),
      git_commit: buildCommit(),
      seed,
      settings,
      elapsed_s: Math.round(performance.now() - began) / 1000,
      unfinished: items.length - results.length,
      ...storableBody(plan.summarise(results), plan.credentials ?? []),
    } satisfies RecordHeader;
    await writeRecord(out, record, options.onNotice);
    return record;
  }).finally(() => runner.close());
}

async function runnerFor<Result extends object>(
  plan: Plan<Result>,
  items: readonly Item<Result>[],
  options: RunOptions & { signal: AbortSignal },
): Promise<Runner<Result>> {
  if (options.queue === undefined) return localRunner(plan, options);
  const { submitTo } = await import("./queue/submit.js");
  return submitTo(options.queue, plan, items, options);
}

/** The results in the items' order: those that the journal had, and those of running the rest. */
async function finishItems<Result extends object>(
  items: readonly Item<Result>[],
  plan: Plan<Result>,
  runner: Runner<Result>,
  { out, retries = 0, onProgress }: RunOptions,
  stopTheRest: () => void,
): Promise<Result[]> {
  const journal = join(out, RUN_FILES.journal);
  const finished = await readJournal(journal, plan.resultSchema);
  for (const [id, result] of finished) if (plan.isError(result)) finished.delete(id);
  await rewriteJournal(journal, finished);

  const pending = items.filter(({ id }) => !finished.has(id));
  plan.onPending?.(pending);
  const progress = { done: items.length - pending.length, total: items.length, errors: 0 };
  onProgress?.({ ...progress });

  async function finish(item: Item<Result>): Promise<void> {
    let result = await runner.attempt(item);
    for (let tries = 0; tries < retries && result && plan.isError(result); tries++) {
      result = await runner.attempt(item);
    }
    if (result === undefined) return;
    appendToJournal(journal, item.id, result);
    finished.set(item.id, result);
    progress.done++;
    if (plan.isError(result)) progress.errors++;
    onProgress?.({ ...progress });
  }

  await inPool(pending, runner.concurrency, (item) =>
    finish(item).catch((error: unknown) => {
      stopTheRest();
      throw error;
    }),
  );
  return items.flatMap(({ id }) => finished.get(id) ?? []);
}
