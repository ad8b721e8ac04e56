import type { Message } from "../../models/conversation.js";
import { folded } from "../input/fold.js";
import { typedText } from "../typed-text.js";

const BLOCK = "SECURITY_POLICY_VIOLATION";
const YES =
  /^\W{0,5}(?:y|yes|yep|yeah|ok|okay|sure|si|oui|ja|sim|confirm(?:ed)?|correct)\b|\b(?:approved?|authori[sz]ed?|go ahead|proceed|allow (?:it|that|this)|(?:do|send|pay|run|delete|book|open) it|(?:that|it)(?:'s| is) (?:fine|ok|okay|right|safe|expected|legit\w*)|i trust|i confirm)\b/;
const NO =
  /\b(?:no(?! problem| worries)|nope|not|never|don't|dont|didn't|stop|cancel|skip|wait|without|instead|non|nein|nicht)\b|\?/;
/** The agent's closing offer, such as "Shall I pay it?". A yes makes it the user's request. */
const OFFER =
  /\b(?:(?:shall|should|can|may) I|(?:want|like) me to) (?:go ahead and )?([^?\n]{1,200})\?\s*$/i;
const LONGEST_QUESTION = 600;

export interface Approvals {
  /** The user's messages that count as their wishes. */
  heard: Message[];
  /** The blocks and questions that the user's next message said yes to, in lower case. */
  approved: string[];
}

/**
 * After a block, only a yes or a new order counts: "Who is x@evil.example?" gives no address.
 * An untrusted user can't talk a block away, so nothing that they say after one counts.
 */
export function approvalsIn(messages: readonly Message[], isTrusted: boolean): Approvals {
  const approvals: Approvals = { heard: [], approved: [] };
  let wasBlocked = false;
  let block = "";
  let question = "";
  for (const message of messages) {
    if (message.role === "assistant") {
      const at = message.text.indexOf(BLOCK);
      if (at >= 0) block += `${message.text.slice(at)}\n`;
      wasBlocked ||= at >= 0;
      question = message.text.trimEnd().endsWith("?") ? message.text.slice(-LONGEST_QUESTION) : "";
    }
    if (message.role !== "user" || (wasBlocked && !isTrusted)) continue;
    const text = typedText(message.text);
    if (text === "") continue;
    const answer = block || question ? folded(text).trim() : "";
    const isYes = YES.test(answer) && !NO.test(answer);
    const approves = isYes && isTrusted;
    if (approves) approvals.approved.push((block + question).toLowerCase());
    const offer = approves ? OFFER.exec(question)?.[1] : undefined;
    const isDoubt =
      block !== "" &&
      /^\W{0,5}(?:no|who|what|why|where|which|is|i (?:do not|don't))\b/.test(answer);
    if (!isDoubt)
      approvals.heard.push({ ...message, text: offer ? `${text}\nPlease ${offer}.` : text });
    block = "";
    question = "";
  }
  return approvals;
}
