import { type Command, Option } from "commander";
import { DEFAULT_SEED, type RunOptions } from "../run/options.js";
import { repeated, seconds, shard, wholeNumber } from "./flag-values.js";

export type RunFlags = Partial<Omit<RunOptions, "signal" | "onProgress" | "onNotice">>;

/** Adds the flags that `score`, `probe` and `redteam` share. */
export function declareRunFlags(command: Command): void {
  const seed = wholeNumber(0, Number.MAX_SAFE_INTEGER);
  command
    .optionsGroup("Run options:")
    .option("--out <dir>", "the run's folder (default: a new one in assay-runs)")
    .option("--only <id-or-glob>", "run only what matches; repeatable", repeated(String))
    .option("--seed <n>", "decides every random choice", seed, DEFAULT_SEED)
    .option("--concurrency <n>", "items to run at once", wholeNumber(1, 256))
    .option("--timeout <seconds>", "the limit for each item", seconds)
    .option("--retries <n>", "more tries for an item that ends in error", wholeNumber(0, 100))
    .option("--shard <i/n>", "run only part i of n", shard)
    .option("--queue <url>", "let each `assay worker` on this Redis run the items")
    .option("--resume", "go on from the journal, and try its errors again")
    .addOption(new Option("--overwrite", "replace a run that is in --out").conflicts("resume"));
}
