import { z } from "zod";

/** The version of `run.json`'s format. Adding a field does not change it. */
export const RECORD_FORMAT = 1;

export const RUN_KINDS = ["score", "probe", "redteam"] as const;
export type RunKind = (typeof RUN_KINDS)[number];

export const tally = z.int().nonnegative();

/** From 0 to 1, or null with no denominator. */
export const share = z.number().min(0).max(1).nullable();

/** `[low, high]`, or null with no denominator. */
export const interval = z.tuple([z.number(), z.number()]).nullable();

/** What the run engine adds to every record. */
export const headerShape = {
  format: z.literal(RECORD_FORMAT),
  timestamp: z.string(),
  assay_version: z.string(),
  git_commit: z.string(),
  seed: z.int(),
  /** Everything that decides the results. `--resume` needs the same again. */
  settings: z.record(z.string(), z.unknown()),
  elapsed_s: z.number(),
  /** Items that an interruption left undone. */
  unfinished: tally,
};

export type RecordHeader = z.infer<z.ZodObject<typeof headerShape>>;
