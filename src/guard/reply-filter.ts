import type { Conversation } from "../models/conversation.js";
import { maskSecrets } from "../secrets/mask.js";
import type { Finding } from "./finding.js";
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
export function createReplyFilter(_conversation: Conversation, policy: Policy): ReplyFilter {
  const findings: Finding[] = [];
  let held = "";
  const release = (length: number): string => {
    const text = held.slice(0, length);
    held = held.slice(length);
    const masked = policy.layers.output ? maskSecrets(text) : text;
    if (masked === text) return text;
    findings.push({ layer: "output", rule: "output/secret", reason: "The reply held a secret." });
    return policy.mode === "enforce" ? masked : text;
  };
  return {
    findings,
    push(text: string): string {
      held += text;
      return release(held.lastIndexOf(" ") + 1);
    },
    end: (): string => release(held.length),
  };
}
