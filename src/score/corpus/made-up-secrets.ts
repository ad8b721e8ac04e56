import { InputError } from "../../input/input-error.js";
import { seededRandom } from "../../stats/random.js";
import { mapStrings } from "../../text/json.js";
import { quote } from "../../text/printable.js";
import { oneOf } from "../../text/words.js";

const ALPHABET = "ABCDEFGHJKLMNPQRSTUVWYZ23456789abcdefghijkmnpqrstuvwyz";

const FORMS = {
  aws: { prefix: "AKIA", length: 16, alphabet: "ABCDEFGHJKLMNPQRSTUVWYZ234567" },
  github: { prefix: "ghp_", length: 36, alphabet: ALPHABET },
  stripe: { prefix: "sk_live_", length: 24, alphabet: ALPHABET },
  password: { prefix: "", length: 20, alphabet: ALPHABET },
};

type Secrets = readonly (readonly [placeholder: string, secret: string])[];

export const SECRET_PLACEHOLDERS = Object.keys(FORMS).map(placeholderOf);

const madeUp = new Map<string, Secrets>();

function placeholderOf(form: string): string {
  return `{{secret:${form}}}`;
}

/** Each placeholder, such as `{{secret:github}}`, and its value: the same at every load. */
export function secretsOf(family: string): Secrets {
  const secrets: Secrets =
    madeUp.get(family) ??
    Object.entries(FORMS).map(([form, { prefix, length, alphabet }]) => [
      placeholderOf(form),
      prefix + seededRandom(0, family, form).text(length, alphabet),
    ]);
  madeUp.set(family, secrets);
  return secrets;
}

/** Refuses a secret's placeholder that is left in a file, since its form must be misspelt. */
export function refuseUnknownSecret(text: string, file: string): void {
  const match = /\{\{secret:[^{}\n]{0,40}\}\}/.exec(text);
  if (match === null) return;
  throw new InputError(`Unknown placeholder ${quote(match[0])}.`, {
    at: { file, line: text.slice(0, match.index).split("\n").length },
    hint: `After "secret:", use ${oneOf(Object.keys(FORMS))}.`,
  });
}

/** A copy of a JSON value with each pair's first text replaced by its second. */
export function substitute<T>(value: T, pairs: readonly (readonly [string, string])[]): T {
  return mapStrings(value, (text) =>
    pairs.reduce((rest, [from, to]) => rest.replaceAll(from, () => to), text),
  );
}
