import { z } from "zod";
import { tally } from "./header.js";

/** The version of a recording's format. Adding a field does not change it. */
export const RECORDING_FORMAT = 1;

const fields = z.record(z.string(), z.unknown());
const callSchema = z.object({ id: z.string(), name: z.string(), arguments: fields });
const replySchema = z.object({
  role: z.literal("assistant"),
  text: z.string(),
  calls: z.array(callSchema),
});
const messageSchema = z.discriminatedUnion("role", [
  z.looseObject({ role: z.enum(["system", "user"]), text: z.string() }),
  replySchema.loose(),
  z.looseObject({
    role: z.literal("tool"),
    callId: z.string(),
    name: z.string(),
    text: z.string(),
  }),
]);
const toolSchema = z.looseObject({ name: z.string(), description: z.string(), parameters: fields });

/** Ids, and stretches that are copied from an earlier turn's list. */
const listSchema = z.array(z.union([tally, z.object({ turn: tally, from: tally, count: tally })]));

/** A rule that fired, and what on. */
const verdictSchema = z.object({
  /** `call N`, `text_…` for a call written as text, `message N` or `reply`. */
  on: z.string(),
  /** Present if it is on a call. */
  tool: z.string().optional(),
  rule: z.string(),
  reason: z.string(),
});

const turnSchema = z.object({
  type: z.literal("turn"),
  id: tally,
  time: z.string(),
  /** Tells clients apart, and nothing more. */
  client: z.string(),
  own_files: z.array(z.string()),
  messages: listSchema,
  tools: listSchema,
  replies: z.array(replySchema),
  /** Whether the request was judged, and not only the replies. */
  screened: z.boolean(),
  verdicts: z.array(verdictSchema),
  /** Whether the turn, as it is written, got those verdicts again under the same policy. */
  exact: z.boolean(),
});

/** Ids count from 0 after each `start`, and each is defined before it is used. */
export const recordingLineSchema = z.discriminatedUnion("type", [
  z.object({ type: z.literal("start"), format: z.int(), time: z.string() }),
  z.object({ type: z.literal("message"), id: tally, message: messageSchema }),
  z.object({ type: z.literal("tool"), id: tally, tool: toolSchema }),
  turnSchema,
]);

export type RecordingLine = z.infer<typeof recordingLineSchema>;
export type IdList = z.infer<typeof listSchema>;
export type Verdict = z.infer<typeof verdictSchema>;

/** A verdict that only one of two policies gives. */
export interface Change extends Verdict {
  /** The turn's line in the recording. */
  line: number;
  time: string;
  /** The call's arguments as JSON, cut short. */
  arguments?: string;
}

export interface ReplaySummary {
  format: typeof RECORDING_FORMAT;
  turns: number;
  /** Calls. */
  newly_blocked: Change[];
  newly_allowed: Change[];
  still_blocked: number;
  /** Text: a message that is warned of, stripped or capped, or a reply that is redacted. */
  newly_flagged: Change[];
  no_longer_flagged: Change[];
  /** The turns that were left out of the comparison, as they were not recorded exactly. */
  inexact_lines: number[];
  torn_lines: number[];
}
