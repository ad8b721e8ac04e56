import type { Conversation } from "../models/conversation.js";
import { type SecretFinder, secretFinder } from "../secrets/known.js";
import type { Finding } from "./finding.js";
import { historyOf } from "./history/histories.js";
import type { History } from "./history/history.js";
import { privateValues } from "./history/private-values.js";
import { stagesFor } from "./layers/output.js";
import type { Remembered } from "./memory/remembered.js";
import type { Reply } from "./output/reply.js";
import type { Stage } from "./output/stage.js";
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

/** A filter for the reply to `conversation`. Given its `secretValues`, most text needs no history. */
export function createReplyFilter(
  conversation: Conversation,
  policy: Policy,
  remembered?: Remembered,
  secrets?: readonly string[],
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
  let stages: readonly Stage[] | undefined;
  const pass = (piece: string, isLast: boolean): string => {
    if (!policy.layers.output) return piece;
    stages ??= stagesFor(replyTo(conversation, policy, remembered, redact), secrets);
    let filtered = piece;
    for (const stage of stages) {
      if (filtered === "" && !isLast) break;
      filtered = stage.pass(filtered, isLast);
    }
    return policy.mode === "enforce" ? filtered : piece;
  };
  return { findings, push: (text): string => pass(text, false), end: (): string => pass("", true) };
}

function replyTo(
  conversation: Conversation,
  policy: Policy,
  remembered: Remembered | undefined,
  redact: Reply["redact"],
): Reply {
  const history = (): History => historyOf(conversation, policy, remembered);
  let finder: SecretFinder | undefined;
  const findSecret: SecretFinder = (text) => {
    finder ??= secretFinder([...history().secrets.values(), ...privateValues(conversation)]);
    return finder(text);
  };
  return {
    conversation,
    get history(): History {
      return history();
    },
    policy,
    findSecret,
    redact,
  };
}
