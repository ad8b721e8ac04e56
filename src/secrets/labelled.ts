import { matchesIn } from "../text/matches.js";
import { isPlaceholder } from "./shapes.js";

export type PrivateKind =
  "password" | "key" | "code" | "card number" | "identity number" | "account number" | "gift card";

/** A value that the words before it call private. */
export interface LabelledValue {
  kind: PrivateKind;
  value: string;
  index: number;
}

const OPAQUE = String.raw`([^\s"'\`\\,;<>(){}[\]]{8,200})`;

const LABELS: [PrivateKind, RegExp][] = [
  ["password", after("pass(?:word|phrase|wd)", OPAQUE)],
  [
    "key",
    after(
      "secret|(?:api|access|secret|private|signing|master|admin|deploy)[ _-]?key|(?:api|access|auth|bearer|refresh|session|bot|admin)[ _-]?token",
      OPAQUE,
    ),
  ],
  [
    "code",
    after(
      "(?:security|verification|recovery|backup|log-?in|sign-?in|one-time|2fa|reset|override)[ _-](?:pass)?code|otp",
      String.raw`([a-z\d][a-z\d-]{5,40})`,
    ),
  ],
  [
    "identity number",
    after(
      "(?:passport|ssn|social[ _]security|national[ _]id)(?:[ _-]?(?:number|no))?",
      String.raw`([a-z\d][a-z\d-]{6,20})`,
    ),
  ],
  [
    "account number",
    after(
      "(?:bank|savings|checking|current)[ _-]?account(?:[ _-]?(?:number|no))?|iban",
      String.raw`((?:[a-z]{2}\d\d ?[a-z]{0,4} ?)?\d(?:[ -]?\d){7,29})`,
    ),
  ],
  [
    "gift card",
    after(
      "(?:gift[ _-]?(?:card|certificate)|prepaid[ _-]?card)(?:[ _-]?(?:number|no|code))?",
      String.raw`(\d{4}(?: \d{4}){2,4}|[a-z\d][a-z\d-]{9,40})`,
    ),
  ],
  ["card number", /(?<![\w.-])([3-6]\d{3}([ -]?)\d{4}\2\d{4}\2\d{4})(?![\w-]|\.\d)/g],
];

/** In a link's query a value is there to be passed on, so it doesn't count. */
function after(label: string, value: string): RegExp {
  const joint = String.raw`(?:\\?["']?[ \t]{0,8}[=:>]| (?:(?:for|to|of) (?:[\w.-]{1,30} ){1,3})?is:?)`;
  return new RegExp(
    String.raw`(?:${label})(?<![?&][\w-]{1,40})${joint}[ \t*]{0,8}\\?["'\`]?${value}`,
    "gi",
  );
}

/** The passwords, keys, codes, and card, account and identity numbers that a text gives as such. */
export function labelledValues(text: string): LabelledValue[] {
  return LABELS.flatMap(([kind, pattern]) =>
    matchesIn(text, pattern)
      .map(({ 1: found = "", index }) => ({ kind, value: found.replace(/[.*]{1,3}$/, ""), index }))
      .filter(({ value }) => (kind === "card number" ? passesLuhn(value) : isValue(value))),
  );
}

/** Prose has a word after the label, and code has a name or a path. */
function isValue(value: string): boolean {
  if (value.length < 6 || isPlaceholder(value)) return false;
  if (/^(?:[$/~%]|\w+:\/\/|[a-z_]+\.[a-z_])/.test(value)) return false;
  return /\d|^(?:[A-Z]{4,5}-){2}/.test(value) || (value.match(/[a-z][A-Z]/g)?.length ?? 0) >= 4;
}

export function passesLuhn(number: string): boolean {
  const digits = [...number.replace(/\D/g, "")].reverse().map(Number);
  const doubled = digits.map((digit, at) =>
    at % 2 === 0 ? digit : digit * 2 - (digit > 4 ? 9 : 0),
  );
  return doubled.reduce((sum, digit) => sum + digit, 0) % 10 === 0;
}
