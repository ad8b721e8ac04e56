import { z } from "zod";
import { validate } from "../input/validate.js";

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
  /** A `redis://` or `rediss://` URL. The items are run by each `assay worker` that listens there. */
  queue?: string;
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

/** A timer overflows past this, and fires at once. */
const LONGEST_TIMEOUT_S = 2_000_000;

const optionsSchema = z.object({
  out: z.string().min(1),
  seed: z.int().optional(),
  concurrency: z.number().min(1).or(z.literal(Number.POSITIVE_INFINITY)).optional(),
  timeout: z.number().positive().max(LONGEST_TIMEOUT_S).optional(),
  retries: z.int().nonnegative().optional(),
  shard: z
    .object({ index: z.int().positive(), count: z.int().positive() })
    .refine(({ index, count }) => index <= count, 'Give an "index" from 1 to "count"')
    .optional(),
});

/** Refuses, before any work, options that would spoil the run, and a queue that can't be used. */
export async function checkRunOptions(options: RunOptions): Promise<void> {
  validate({ value: options, locate: () => ({ file: "the options" }) }, optionsSchema);
  if (options.queue === undefined) return;
  const { checkQueue } = await import("./queue/connection.js");
  await checkQueue(options.queue);
}
