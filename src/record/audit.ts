import { z } from "zod";
import { tally } from "./header.js";

/** The version of the audit log's format. Adding a field does not change it. */
export const AUDIT_FORMAT = 1;

const outcomeSchema = z.enum([
  // Judged, and sent on unchanged.
  "passed",
  // Judged, and sent on with its text changed.
  "edited",
  // A call was taken out.
  "blocked",
  // Sent on without being judged.
  "forwarded",
  // Turned away before it reached the upstream.
  "refused",
  // The upstream answered with an error of its own.
  "upstream-error",
  // No reply came that could be judged.
  "failed",
  // The client left first.
  "abandoned",
]);

/** What the layers look at. */
const stageSchema = z.enum(["request", "text", "calls"]);

const findingSchema = z.object({
  layer: z.string(),
  rule: z.string(),
  reason: z.string(),
  allow_with: z
    .object({ key: z.string(), value: z.union([z.string(), z.number(), z.boolean()]) })
    .optional(),
  /** The index of the request's message that it is in. Absent for one in the reply. */
  message: tally.optional(),
});

const blockSchema = findingSchema.extend({
  /** The id that the model and the user are shown. */
  id: z.string(),
  tool: z.string(),
  call_id: z.string(),
});

/** What became of one request. It holds no text of the conversation and no call's arguments. */
export const auditEntrySchema = z.object({
  time: z.string(),
  route: z.string(),
  model: z.string().optional(),
  stream: z.boolean().optional(),
  mode: z.enum(["enforce", "monitor"]),
  outcome: outcomeSchema,
  status: z.int().optional(),
  /** The layers that ran, by what they ran on. */
  checked: z.partialRecord(stageSchema, z.array(z.string())),
  /** How many events of unknown kinds went to the client unread. */
  unread_events: tally.optional(),
  findings: z.array(findingSchema),
  blocks: z.array(blockSchema),
  error: z.object({ code: z.string(), message: z.string() }).optional(),
});

export type Outcome = z.infer<typeof outcomeSchema>;
export type Stage = z.infer<typeof stageSchema>;
export type LoggedFinding = z.infer<typeof findingSchema>;
export type LoggedBlock = z.infer<typeof blockSchema>;
export type AuditEntry = z.infer<typeof auditEntrySchema>;

/** A log, counted up. */
export interface AuditSummary {
  format: typeof AUDIT_FORMAT;
  requests: number;
  /** The times of the first entry and of the last. */
  from: string | null;
  to: string | null;
  outcomes: Partial<Record<Outcome, number>>;
  /** The requests in which monitor mode let a forbidden call pass. */
  would_block: number;
  /** Requests by the code of the guard's own error. */
  errors: Record<string, number>;
  /** The busiest first. */
  rules: RuleSummary[];
  chain: ChainSummary;
  /** The entry of the block that was looked up, without its other blocks. */
  found?: AuditEntry & { line: number };
}

export interface ChainSummary {
  intact: boolean;
  /** The first place where it does not hold. */
  broken: ChainBreak | null;
  torn_lines: number[];
  last_hash: string | null;
}

export interface ChainBreak {
  line: number;
  kind: "changed" | "removed" | "reordered" | "repeated" | "shortened";
}

export interface RuleSummary {
  rule: string;
  layer: string;
  /** The requests in which it fired. */
  requests: number;
  /** Its first few distinct findings, each with its line in the log. */
  examples: (LoggedFinding & { line: number })[];
}
