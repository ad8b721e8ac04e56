import type { Conversation } from "../../models/conversation.js";
import type { SecretFinder } from "../../secrets/known.js";
import type { History } from "../history/history.js";
import type { Policy } from "../policy.js";

/** What the stages on one reply's text share. */
export interface Reply {
  conversation: Conversation;
  history: History;
  policy: Policy;
  /** Finds a secret or a private value of the conversation. */
  findSecret: SecretFinder;
  /** Notes a finding, and returns the text that stands in for what was found. */
  redact(rule: string, what: string): string;
}
