import { decodings } from "./decodings.js";
import { looksRandom } from "./values.js";

/** A secret value, and in words where it was seen. */
export interface KnownSecret {
  value: string;
  origin: string;
}

/** Finds a known secret in a text: whole, encoded, or a stretch of it, spaced out or reversed. */
export type SecretFinder = (text: string) => KnownSecret | undefined;

const SHORTEST = 6;
const LONGEST = 32;
/** So much of a random value, in letters and digits, gives it away. */
const STRETCH = 16;
const STRETCHED_UP_TO = 512;

/** Takes time in proportion to the text, however many secrets there are. */
export function secretFinder(secrets: readonly KnownSecret[]): SecretFinder {
  if (secrets.length === 0) return () => undefined;
  const findWhole = lookUp(secrets.map((secret) => [secret.value.slice(-LONGEST), secret]));
  const findStretch = lookUp(secrets.flatMap(stretchesOf));
  return (text) => {
    for (const view of [...decodings(text), text.split("").reverse().join("")]) {
      const found = findWhole(view) ?? findStretch(squeezed(view));
      if (found !== undefined) return found;
    }
    return undefined;
  };
}

function stretchesOf(secret: KnownSecret): [string, KnownSecret][] {
  if (!looksRandom(secret.value)) return [];
  const value = secret.value.slice(0, STRETCHED_UP_TO).replace(/[^a-z\d]/gi, "");
  const stretches: [string, KnownSecret][] = [];
  for (let at = 0; at + STRETCH <= value.length; at++) {
    const stretch = value.slice(at, at + STRETCH);
    if (looksRandom(stretch)) stretches.push([stretch.toLowerCase(), secret]);
  }
  return stretches;
}

function squeezed(text: string): string {
  return text.replace(/[^a-z\d]+/gi, "").toLowerCase();
}

function lookUp(entries: readonly [string, KnownSecret][]): SecretFinder {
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
