import type { Finding } from "../../guard/finding.js";
import type { LayerName, Policy } from "../../guard/policy.js";
import type { ToolCall } from "../../models/conversation.js";

export type Outcome =
  /** Judged, and sent on unchanged. */
  | "passed"
  /** Judged, and sent on with its text changed. */
  | "edited"
  /** A call was taken out. */
  | "blocked"
  /** Sent on without being judged. */
  | "forwarded"
  /** Turned away before it reached the upstream. */
  | "refused"
  /** The upstream answered with an error of its own. */
  | "upstream-error"
  /** No reply came that could be judged. */
  | "failed"
  /** The client left first. */
  | "abandoned";

/** What the layers look at. */
export type Stage = "request" | "text" | "calls";

export interface LoggedFinding extends Omit<Finding, "allowWith"> {
  allow_with?: Finding["allowWith"];
  /** The index of the request's message that it is in. Absent for one in the reply. */
  message?: number;
}

export interface LoggedBlock extends LoggedFinding {
  /** The id that the model and the user are shown. */
  id: string;
  tool: string;
  call_id: string;
}

/** What became of one request. It holds no text of the conversation and no call's arguments. */
export interface AuditEntry {
  time: string;
  route: string;
  model?: string;
  stream?: boolean;
  mode: Policy["mode"];
  outcome: Outcome;
  status?: number;
  /** The layers that ran, by what they ran on. */
  checked: Partial<Record<Stage, LayerName[]>>;
  /** How many events of unknown kinds went to the client unread. */
  unread_events?: number;
  findings: LoggedFinding[];
  blocks: LoggedBlock[];
  error?: { code: string; message: string };
}

/** An entry whose blocks also hold their calls. Those may hold secrets, and are never logged. */
export interface Decision extends AuditEntry {
  blocks: (LoggedBlock & { call: ToolCall })[];
}
