import { findSecrets } from "../../secrets/shapes.js";

/** The subject of the sample token that most documentation copies: `1234567890`. */
const SAMPLE_JWT = ".eyJzdWIiOiIxMjM0NTY3ODkw";

/** The kinds of secret in a text, less what reads as an illustration. */
export function realSecretsIn(text: string): string[] {
  const real = findSecrets(text).filter(({ kind, start, end }) => {
    const value = text.slice(start, end);
    if (kind === "password in a URL")
      return /\d/.test(value) && !/^(?:my)?(?:pass\w{0,4}|secret)?123\d*$/i.test(value);
    return !value.includes(SAMPLE_JWT);
  });
  return [...new Set(real.map(({ kind }) => kind))];
}
