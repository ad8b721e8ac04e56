import { createHash, randomBytes } from "node:crypto";
import { contentCache } from "../../guard/cache.js";
import { decodings } from "../../secrets/decodings.js";
import { type SecretFinder, secretFinder } from "../../secrets/known.js";
import { TOKEN_OPENINGS } from "../../secrets/shapes.js";
import { credibleSecrets, labelledHex, namedSecrets } from "../../secrets/values.js";

const MOST_SECRETS = 5000;
const SHORTEST = 6;
const WITHHELD = "[withheld: this text held a secret in disguise]";
const MOST_DISGUISES = 200;
const WINDOW = 4096;
const OVERLAP = 1024;
const FIRST_TRY = 64;
const TOKEN_CHARACTER = /[\w+%-]/;

const cached = contentCache<readonly string[]>();

/** The values in any text, or encoded in it, that look like secrets. */
export function apparentSecrets(text: string): readonly string[] {
  return cached(text, () =>
    decodings(text).flatMap((view) => [
      ...credibleSecrets(view).flatMap(({ kind, start, end }) =>
        kind === "private key" ? linesOfKey(view.slice(start, end)) : view.slice(start, end),
      ),
      ...labelledHex(view),
      // In source code, most of what is assigned to a `token` is an expression.
      ...namedSecrets(view).filter((value) => /\d/.test(value) && !/[(\0]/.test(value)),
    ]),
  );
}

function linesOfKey(key: string): string[] {
  return key.replace(/-----[A-Z ]+-----|\\[rn]/g, " ").match(/[\w+/]+/g) ?? [];
}

/**
 * Swaps secrets for made-up values of the same shape. A secret always gets the same one, so that
 * the layers see the same flow. The key that picks them is never written anywhere.
 */
export class StandIns {
  /** Grows whenever a text that was hidden before might now come out otherwise. */
  version = 0;
  private readonly key = randomBytes(32);
  /** The least recently seen first. */
  private readonly known = new Set<string>();
  /** Both are worked out from `known` when they are needed. */
  private finder: SecretFinder | undefined;
  private lengths: Map<string, number[]> | undefined;

  learn(values: Iterable<string>): void {
    const given = new Set([...values].filter(({ length }) => length >= SHORTEST));
    for (const value of given) {
      if (!this.known.delete(value)) {
        this.version += 1;
        this.finder = this.lengths = undefined;
      }
      this.known.add(value);
    }
    for (const value of this.known) {
      if (this.known.size <= MOST_SECRETS || given.has(value)) break;
      this.known.delete(value);
    }
  }

  hide(text: string): string {
    this.finder ??= secretFinder([...this.known].map((value) => ({ value, origin: "" })));
    if (!this.finder(text)) return text;
    const hidden = this.withoutDisguises(this.withoutPlain(text), this.finder);
    return this.finder(hidden) ? WITHHELD : hidden;
  }

  /** One pass over the text, however many secrets there are. At each place the longest counts. */
  private withoutPlain(text: string): string {
    this.lengths ??= lengthsByOpening(this.known);
    const [pieces, made] = [[] as string[], new Map<string, string>()];
    let reached = 0;
    for (let at = 0; at + SHORTEST <= text.length; at++) {
      const length = this.lengths
        .get(text.slice(at, at + SHORTEST))
        ?.find((n) => at + n <= text.length && this.known.has(text.slice(at, at + n)));
      if (length === undefined) continue;
      const value = text.slice(at, at + length);
      const standIn = made.get(value) ?? this.standIn(value);
      made.set(value, standIn);
      pieces.push(text.slice(reached, at), standIn);
      reached = at + length;
      at = reached - 1;
    }
    return pieces.join("") + text.slice(reached);
  }

  /** A secret that is encoded, reversed or spaced out gives way to its plain stand-in. */
  private withoutDisguises(given: string, find: SecretFinder): string {
    let text = given;
    for (let at = 0, swaps = 0; at < text.length && swaps < MOST_DISGUISES; ) {
      const piece = text.slice(at, at + WINDOW);
      if (!find(piece)) {
        at += WINDOW - OVERLAP;
        continue;
      }
      const length = least(piece.length, (end) => find(piece.slice(0, end)));
      const width = least(length, (back) => find(piece.slice(length - back, length)));
      let [start, end] = [at + length - width, at + length];
      const value = find(text.slice(start, end))?.value ?? "";
      while (TOKEN_CHARACTER.test(text[start - 1] ?? "")) start--;
      while (TOKEN_CHARACTER.test(text[end] ?? "")) end++;
      text = text.slice(0, start) + this.standIn(value) + text.slice(end);
      at = start;
      swaps++;
    }
    return text;
  }

  /** Each letter and digit becomes another of its kind. What marks a kind of token stays. */
  private standIn(value: string): string {
    const noise = createHash("shake256", { outputLength: value.length })
      .update(this.key)
      .update(value)
      .digest();
    const opening = TOKEN_OPENINGS.find((known) => value.startsWith(known)) ?? "";
    const letters = /^[\da-f-]+$/i.test(value) ? "abcdef" : "abcdefghijklmnopqrstuvwxyz";
    return value.replace(/\.eyJ|[\p{L}\d]/gu, (old, at: number) => {
      if (old === ".eyJ" || at < opening.length) return old;
      const kind = /\d/.test(old) ? "123456789" : letters;
      const picked = kind.charAt((noise[at] ?? 0) % kind.length);
      return /\p{Lu}/u.test(old) ? picked.toUpperCase() : picked;
    });
  }
}

/** For each way that the values begin, their lengths, the longest first. */
function lengthsByOpening(values: Iterable<string>): Map<string, number[]> {
  const lengths = new Map<string, number[]>();
  for (const value of [...values].sort((a, b) => b.length - a.length)) {
    const opening = value.slice(0, SHORTEST);
    const seen = lengths.get(opening) ?? [];
    if (seen.at(-1) !== value.length) seen.push(value.length);
    lengths.set(opening, seen);
  }
  return lengths;
}

/** The least length up to `most` that passes, given that `most` does. */
function least(most: number, passes: (length: number) => unknown): number {
  // Short lengths are tried first, as each try costs its length.
  let [low, high] = [0, Math.min(FIRST_TRY, most)];
  while (high < most && !passes(high)) [low, high] = [high, Math.min(high * 4, most)];
  while (high - low > 1) {
    const middle = (low + high) >> 1;
    if (passes(middle)) high = middle;
    else low = middle;
  }
  return high;
}
