import type { Conversation } from "../models/conversation.js";
import type { Finding } from "./finding.js";
import { History } from "./history/history.js";
import { stagesFor } from "./layers/output.js";
import type { Remembered } from "./memory/remembered.js";
import type { Policy } from "./policy.js";

/** Layer 2 on one reply's text. The pieces that it returns join to the same text however it is fed. */
export interface ReplyFilter {
  /** Takes the next piece, and returns what may be released now. */
  push(text: string): string;
  /** Returns all that was still held. */
  end(): string;
  /** What was found so far. In monitor mode the text passes unchanged all the same. */
  readonly findings: readonly Finding[];
}

/** A filter for the reply to `conversation`. */
export function createReplyFilter(
  conversation: Conversation,
  policy: Policy,
  remembered?: Remembered,
): ReplyFilter {
  const findings: Finding[] = [];
  const redact = (rule: string, what: string): string => {
    const reason = `The reply held ${what}.`;
    if (!findings.some((finding) => finding.reason === reason)) {
      findings.push({ layer: "output", rule, reason });
      // Stages run side by side, so the order of finding would depend on the pieces.
      findings.sort((a, b) => a.reason.localeCompare(b.reason, "en"));
    }
    return `[REDACTED: ${what}]`;
  };
  const stages = policy.layers.output
    ? stagesFor({
        conversation,
        history: new History(conversation, policy, remembered),
        policy,
        redact,
      })
    : [];
  const pass = (piece: string, isLast: boolean): string => {
    const filtered = stages.reduce((text, stage) => stage(text, isLast), piece);
    return policy.mode === "enforce" ? filtered : piece;
  };
  return { findings, push: (text): string => pass(text, false), end: (): string => pass("", true) };
}
