import { z } from "zod";
import { assayVersion, buildCommit } from "../../package/build.js";
import { RUN_KINDS } from "../../record/header.js";
import { type Envelope, envelope } from "./seal.js";

/** What a worker builds the plan from. */
export const orderSchema = z.object({
  kind: z.enum(RUN_KINDS),
  /** With a gap for each credential. */
  options: z.record(z.string(), z.unknown()),
  /** The variables that a worker must have, each with what it stands for. */
  wanted: z.record(z.string(), z.string()),
  /** A digest of each thing that the worker's plan must have in common with the submitter's. */
  terms: z.record(z.string(), z.string()),
  /** Whether the submitter reached its target. */
  reached: z.boolean(),
  machine: z.string(),
  folder: z.string(),
});

/** The order is read only by a worker of the same build. The rest must suit every version. */
const noticeSchema = z.object({ build: z.string(), at: z.number(), order: z.unknown() });

const jobSchema = z.object({ ticket: z.int(), item: z.string() });

const replySchema = z.union([
  z.object({ ticket: z.int(), result: z.unknown(), aside: z.unknown().optional() }),
  z.object({ worker: z.string(), refusal: z.string().optional() }),
]);

export type Order = z.infer<typeof orderSchema>;
export type Notice = z.infer<typeof noticeSchema>;
export type Reply = z.infer<typeof replySchema>;

export interface Envelopes {
  /** The submitter's word that the run is on. */
  notice: Envelope<Notice>;
  /** One try at one item. */
  job: Envelope<z.infer<typeof jobSchema>>;
  /** A job's result, or a worker's word that it is there. */
  reply: Envelope<Reply>;
}

export function envelopesOf(run: string, key: string | undefined): Envelopes {
  return {
    notice: envelope(noticeSchema, key, `${run} notice`),
    job: envelope(jobSchema, key, `${run} job`),
    reply: envelope(replySchema, key, `${run} reply`),
  };
}

export function thisBuild(): string {
  return `${assayVersion()} (${buildCommit().slice(0, 12)})`;
}
