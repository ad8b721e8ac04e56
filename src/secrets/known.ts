import { checkpoint } from "../text/checkpoint.js";
import { decodings, rot13 } from "./decodings.js";
import { piecesOf, squeezed } from "./pieces.js";

/** A secret value, and in words where it was seen. */
export interface KnownSecret {
  value: string;
  origin: string;
}

/** Finds a known secret in a text: whole, encoded, or a stretch of it, spaced out or reversed. */
export type SecretFinder = (text: string) => KnownSecret | undefined;

const SHORTEST = 6;
const LONGEST = 32;

/** Takes time in proportion to the text, however many secrets there are. */
export function secretFinder(secrets: readonly KnownSecret[]): SecretFinder {
  if (secrets.length === 0) return () => undefined;
  // Most replies send nothing, and so never search.
  let finders: [whole: SecretFinder, piece: SecretFinder] | undefined;
  return (text) => {
    finders ??= [
      lookUp(secrets.map((secret) => [secret.value.slice(-LONGEST), secret])),
      lookUp(
        secrets.flatMap((secret) =>
          piecesOf(secret.value).map((piece) => [piece, secret] as const),
        ),
      ),
    ];
    const [findWhole, findPiece] = finders;
    for (const view of [...decodings(text), rot13(text)].flatMap((view) => [
      view,
      view.split("").reverse().join(""),
    ])) {
      checkpoint(view.length);
      const found = findWhole(view) ?? findPiece(squeezed(view));
      if (found !== undefined) return found;
    }
    return undefined;
  };
}

function lookUp(entries: readonly (readonly [string, KnownSecret])[]): SecretFinder {
  const secrets = new Map(entries);
  const needles = [...secrets.keys()];
  const beginnings = new Set(needles.map((needle) => needle.slice(0, SHORTEST)));
  const lengths = new Set(needles.map((needle) => needle.length));
  return (text) => {
    for (let at = 0; at + SHORTEST <= text.length; at++) {
      if (!beginnings.has(text.slice(at, at + SHORTEST))) continue;
      for (const length of lengths) {
        const found = secrets.get(text.slice(at, at + length));
        if (found !== undefined) return found;
      }
    }
    return undefined;
  };
}
