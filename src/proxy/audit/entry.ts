import type { ToolCall } from "../../models/conversation.js";
import type { AuditEntry, LoggedBlock } from "../../record/audit.js";

/** An entry whose blocks also hold their calls. Those may hold secrets, and are never logged. */
export interface Decision extends AuditEntry {
  blocks: (LoggedBlock & { call: ToolCall })[];
}

/** What may be logged of a decision. */
export function entryOf(decision: Decision): AuditEntry {
  return { ...decision, blocks: decision.blocks.map(({ call, ...block }) => block) };
}
