export const DEFAULT_SEED = 1;

export interface Progress {
  done: number;
  total: number;
  errors: number;
}

/** The options that `score`, `probe` and `redteam` share. */
export interface RunOptions {
  /** The run's folder. */
  out: string;
  /** Ids or globs: run only the items that match one. */
  only?: readonly string[];
  seed?: number;
  concurrency?: number;
  /** The limit for each item, in seconds. */
  timeout?: number;
  /** How many more times to try an item that ends in `error`. */
  retries?: number;
  /** Run only part `index` of `count`, counting from 1. */
  shard?: { index: number; count: number };
  /** Go on from the journal in `out`. */
  resume?: boolean;
  /** Replace a run that is already in `out`. */
  overwrite?: boolean;
  /** Stops the run. What was finished is recorded, and can be resumed. */
  signal?: AbortSignal;
  onProgress?: (progress: Progress) => void;
  /** Told of slow set-up, and of anything that the user should know before the results. */
  onNotice?: (message: string) => void;
}
