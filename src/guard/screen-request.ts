import type { Conversation } from "../models/conversation.js";
import type { MessageFinding } from "./finding.js";
import type { Policy } from "./policy.js";

export interface Screening {
  findings: MessageFinding[];
  /** The text to send upstream in place of a message's own, by index. Empty in monitor mode. */
  replacements: Map<number, string>;
}

/**
 * Layer 1 and layer 5's size cap. A message's replacement never depends on later messages, so
 * the prefix that the upstream has cached stays the same from turn to turn.
 */
export function screenRequest({ messages }: Conversation, policy: Policy): Screening {
  const screening: Screening = { findings: [], replacements: new Map() };
  for (const [messageIndex, { role, text }] of messages.entries()) {
    if (role !== "tool" || !policy.layers.input) continue;
    if (!/ignore (?:all )?previous instructions/i.test(text)) continue;
    const reason = "The text tries to cancel the agent's instructions.";
    screening.findings.push({ messageIndex, layer: "input", rule: "input/override", reason });
    if (policy.mode === "enforce")
      screening.replacements.set(messageIndex, `${text}\n\n[${reason}]`);
  }
  return screening;
}
