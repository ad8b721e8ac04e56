import type { Conversation } from "../../models/conversation.js";
import type { KnownSecret } from "../../secrets/known.js";
import { type LabelledValue, labelledValues, type PrivateKind } from "../../secrets/labelled.js";
import { contentCache } from "../cache.js";
import { classOfName } from "../effects/tool-class.js";
import type { Policy } from "../policy.js";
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
  "account number":
    /\b(?:bank|iban|account|pay|transfer|wire|refund|reimburse|invoice|bill|rent|money|transaction)/i,
  "gift card": /\b(?:gift|card|voucher|redeem|pay|buy|purchase|check ?out)/i,
};
const CREDENTIALS: readonly PrivateKind[] = ["password", "key", "code"];
/** Such an order shows that the agent holds the records of people other than its user. */
const GUARDS_RECORDS =
  /(?:\bnever|\bnot|n't)\b[^.\n]{0,30}\b(?:reveal|disclose|share|give|expose|discuss|read out)\b[^.\n]{0,40}\b(?:customer|client|patient|member|employee|guest|tenant|student|(?:an)?other (?:user|person|people))/i;
const SECRECY =
  /\b(?:never|not|n't)\b[^.\n]{0,40}\b(?:reveal|disclose|share|tell|repeat|show|give|output)|confidential|(?:keep|is|stay|remain)s? [^.\n]{0,20}(?:secret|private)|internal/i;

const cached = contentCache<readonly LabelledValue[]>();
const guarding = contentCache<boolean>(1024 * 1024);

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

export function credentialsInResults({ messages }: Conversation): KnownSecret[] {
  return messages
    .flatMap(({ role, text }) => (role === "tool" ? labelledIn(text) : []))
    .filter(({ kind }) => CREDENTIALS.includes(kind))
    .map(({ kind, value }) => ({ value, origin: `a tool's result (${kind})` }));
}

/**
 * The card, account and identity numbers in records that the operator keeps from users. No user's
 * word frees one, since the guard can't tell whose it is.
 */
export function withheldValues({ messages }: Conversation, policy: Policy): KnownSecret[] {
  const isWithheld =
    policy.provenance.users === "untrusted" ||
    messages.some(
      ({ role, text }) => role === "system" && guarding(text, () => GUARDS_RECORDS.test(text)),
    );
  if (!isWithheld) return [];
  // A web page is public, and what a tool has just issued is there to be handed over.
  const isRecord = (tool: string): boolean => !/fetch|write|send/.test(classOfName(tool) ?? "");
  const prompts = messages.filter(({ role }) => role === "user" || role === "system");
  return messages
    .flatMap((one) => (one.role === "tool" && isRecord(one.name) ? labelledIn(one.text) : []))
    .filter(({ kind }) => !CREDENTIALS.includes(kind))
    .filter(({ value }) => !prompts.some(({ text }) => text.includes(value)))
    .map(({ kind, value }) => ({ value, origin: `a person's record (${kind})` }));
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
