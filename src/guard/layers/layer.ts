import type { Conversation } from "../../models/conversation.js";
import type { SecretFinder } from "../../secrets/known.js";
import type { Block } from "../finding.js";
import type { History, ReadCall } from "../history/history.js";
import type { Policy } from "../policy.js";

/** One reply's calls, and all that the layers need to know of what came before. */
export interface Batch {
  calls: readonly ReadCall[];
  conversation: Conversation;
  /** It holds the batch's own calls too. */
  history: History;
  findSecret: SecretFinder;
  /** Text from a call, made fit for a reason: short, printable, and withheld if it holds a secret. */
  show(text: string): string;
}

export type Layer = (batch: Batch, policy: Policy) => Block[];
