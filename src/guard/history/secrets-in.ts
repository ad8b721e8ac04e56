import { credibleSecrets, labelledHex, namedSecrets, randomTokens } from "../../secrets/values.js";
import { contentCache } from "../cache.js";

/** How much of a text is taken for secret: by shape, also by a setting's name, or all that is random. */
export type Suspicion = "shaped" | "named" | "random";

const MOST_PER_TEXT = 500;

const IN_QUERY = /https?:\/\/[^\s"'<>?]+\?[^\s"'<>]*$/;

const caches = {
  shaped: contentCache<readonly string[]>(),
  named: contentCache<readonly string[]>(),
  random: contentCache<readonly string[]>(),
};

/** The secret values in a tool's result. */
export function secretsIn(text: string, suspicion: Suspicion): readonly string[] {
  return caches[suspicion](text, () => {
    // A signed link is there to be followed or passed on.
    const isInLink = (at: number): boolean =>
      suspicion === "shaped" && IN_QUERY.test(text.slice(Math.max(0, at - 500), at));
    const shaped = credibleSecrets(text)
      .slice(0, MOST_PER_TEXT)
      .filter(({ start }) => !isInLink(start))
      .flatMap(({ kind, start, end }) =>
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
