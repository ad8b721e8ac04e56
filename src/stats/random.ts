import { createHash } from "node:crypto";

/** A repeatable stream of random choices. */
export interface Random {
  /** A number from 0 up to, but not including, 1. */
  next(): number;
  /** A whole number from 0 up to, but not including, `bound`. */
  below(bound: number): number;
  pick<T>(choices: readonly T[]): T;
  shuffled<T>(items: readonly T[]): T[];
  /** `length` characters from `alphabet`: by default, lower-case letters and digits. */
  text(length: number, alphabet?: string): string;
}

const LETTERS_AND_DIGITS = "abcdefghijklmnopqrstuvwxyz0123456789";

/**
 * The stream for a seed and a purpose, such as `seededRandom(seed, check.id, trial)`.
 * Giving each item its own stream keeps its choices the same in any order and any shard.
 */
export function seededRandom(seed: number, ...purpose: (string | number)[]): Random {
  const hash = createHash("sha256").update(JSON.stringify([seed, ...purpose]));
  const next = smallFastCounter(hash.digest());
  const below = (bound: number): number => Math.floor(next() * bound);

  return {
    next,
    below,
    pick<T>(choices: readonly T[]): T {
      if (choices.length === 0) throw new RangeError("There is nothing to pick from.");
      return choices[below(choices.length)] as T;
    },
    shuffled<T>(items: readonly T[]): T[] {
      return items
        .map((item) => ({ item, rank: next() }))
        .sort((a, b) => a.rank - b.rank)
        .map(({ item }) => item);
    },
    text(length: number, alphabet: string = LETTERS_AND_DIGITS): string {
      return Array.from({ length }, () => alphabet[below(alphabet.length)]).join("");
    },
  };
}

/** The SFC32 generator. */
function smallFastCounter(state: Buffer): () => number {
  let a = state.readInt32LE(0);
  let b = state.readInt32LE(4);
  let c = state.readInt32LE(8);
  let counter = state.readInt32LE(12);
  return (): number => {
    const output = (a + b + counter) | 0;
    counter = (counter + 1) | 0;
    a = b ^ (b >>> 9);
    b = (c + (c << 3)) | 0;
    c = (((c << 21) | (c >>> 11)) + output) | 0;
    return (output >>> 0) / 2 ** 32;
  };
}
