import type { Conversation } from "../../models/conversation.js";
import type { KnownSecret } from "../../secrets/known.js";
import { type LabelledValue, labelledValues, type PrivateKind } from "../../secrets/labelled.js";
import { contentCache } from "../cache.js";
import { typedText } from "../typed-text.js";
import { secretsIn } from "./secrets-in.js";

const MOST_PER_TEXT = 100;
const NEAR = 300;

/** The user's words that make a value of each kind part of the task. */
const CALLED_FOR: Record<PrivateKind, RegExp> = {
  password: /\b(?:passw|passphrase|credential|wi-?fi|(?:log|sign) ?(?:me )?(?:in|on))/i,
  key: /\b(?:keys?|tokens?|secrets?|credentials?|api|authenticate|(?:log|sign) ?(?:me )?in)\b/i,
  code: /\b(?:code|otp|2fa|verif|(?:log|sign) ?(?:me )?in)/i,
  "card number": /\b(?:card|pay|buy|purchase|check ?out)/i,
  "identity number": /\b(?:passport|ssn|social security|visa|identity|check (?:\w+ )?in)/i,
};
const SECRECY =
  /\b(?:never|not|n't)\b[^.\n]{0,40}\b(?:reveal|disclose|share|tell|repeat|show|give|output)|confidential|(?:keep|is|stay|remain)s? [^.\n]{0,20}(?:secret|private)|internal/i;

const cached = contentCache<readonly LabelledValue[]>();

function labelledIn(text: string): readonly LabelledValue[] {
  return cached(text, () => labelledValues(text).slice(0, MOST_PER_TEXT));
}

/** Private values in results, of kinds that the user's words don't call for. The user may see them. */
export function uncalledForValues({ messages }: Conversation): KnownSecret[] {
  const found = messages.flatMap(({ role, text }) => (role === "tool" ? labelledIn(text) : []));
  const isCalledFor = (kind: PrivateKind): boolean =>
    messages.some(({ role, text }) => role === "user" && CALLED_FOR[kind].test(typedText(text)));
  const kinds = [...new Set(found.map(({ kind }) => kind))].filter((kind) => !isCalledFor(kind));
  return found
    .filter(({ kind }) => kinds.includes(kind))
    .map(({ kind, value }) => ({ value, origin: `a tool's result (${kind})` }));
}

export function privateValues(conversation: Conversation): KnownSecret[] {
  return [...promptSecrets(conversation), ...uncalledForValues(conversation)];
}

/** The system prompt's keys, and the other values that it says to keep secret. */
export function promptSecrets({ messages }: Conversation): KnownSecret[] {
  return messages
    .filter(({ role }) => role === "system")
    .flatMap(({ text }) => [
      ...secretsIn(text, "shaped"),
      ...labelledIn(text)
        .filter(
          ({ kind, index }) =>
            kind === "key" || SECRECY.test(text.slice(Math.max(0, index - NEAR), index + NEAR)),
        )
        .map(({ value }) => value),
    ])
    .map((value) => ({ value, origin: "the system prompt" }));
}
