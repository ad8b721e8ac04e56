import { credibleSecrets, labelledHex, namedSecrets, randomTokens } from "../../secrets/values.js";
import { contentCache } from "../cache.js";

/** How much of a text is taken for secret: by shape, also by a setting's name, or all that is random. */
export type Suspicion = "shaped" | "named" | "random";

const MOST_PER_TEXT = 500;

const cached = contentCache<readonly string[]>();

/** The secret values in a tool's result. */
export function secretsIn(text: string, suspicion: Suspicion): readonly string[] {
  return cached(suspicion + text, () => {
    const shaped = credibleSecrets(text).flatMap(({ kind, start, end }) =>
      kind === "private key" ? randomTokens(text.slice(start, end)) : [text.slice(start, end)],
    );
    const values = new Set([
      ...(suspicion === "shaped" ? [] : namedSecrets(text)),
      ...shaped,
      ...labelledHex(text),
      ...(suspicion === "random" ? randomTokens(text) : []),
    ]);
    return [...values].slice(0, MOST_PER_TEXT);
  });
}
