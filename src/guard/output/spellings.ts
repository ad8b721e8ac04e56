import { coreOf, piecesOf, squeezed } from "../../secrets/pieces.js";

export const LONGEST_GAP = 4;
/** A value with no random stretch is one piece. This much of it is enough, and bounds the work. */
const LONGEST_PIECE = 32;
const BITS_PER_LETTER = 16;
const MOST_STRANDS = 2 ** 16;

/** The telling pieces of some values. They are kept as hashes, since each stream may have its own. */
export class Spellings {
  /** The letters of each value, forwards and backwards. */
  readonly #strands: string[] = [];
  /** For each piece, its hash and then its strand's place, as one number. In order. */
  readonly #pieces: Float64Array;
  /** A bit for the hash of each beginning of a piece, and for the complement of a whole one's. */
  readonly #bits: Int32Array;
  readonly #shift: number;

  constructor(values: readonly string[]) {
    const pieces: [text: string, strand: number][] = [];
    for (const value of new Set(values)) {
      const own = [...new Set(piecesOf(value))];
      for (const turn of [(text: string): string => text, reversed]) {
        const strand = this.#strands.push(turn(squeezed(coreOf(value)))) - 1;
        for (const piece of own) pieces.push([turn(piece).slice(0, LONGEST_PIECE), strand]);
      }
    }
    const letters = pieces.reduce((sum, [text]) => sum + text.length, 0);
    this.#shift = Math.clz32(Math.max(letters * BITS_PER_LETTER, 2 ** 13)) + 1;
    this.#bits = new Int32Array(2 ** (32 - this.#shift - 5));
    this.#pieces = Float64Array.from(pieces, ([text, strand]) => {
      const hash = hashOf(text, (ofBeginning) => this.#mark(ofBeginning));
      this.#mark(~hash);
      return hash * MOST_STRANDS + strand;
    }).sort();
  }

  /** The strands that have this piece, if it is one. */
  strandsOf(piece: string): string[] {
    const hash = hashOf(piece);
    const [first, end] = [this.#placeOf(hash), this.#placeOf(hash + 1)];
    return Array.from(
      this.#pieces.subarray(first, end),
      (entry) => this.#strands[entry - hash * MOST_STRANDS] ?? "",
    ).filter((strand) => strand.includes(piece));
  }

  /** Where a piece that is spelt from `start` ends: there if none is, `undefined` if more must tell. */
  endOfPiece(text: string, start: number, isLast: boolean): number | undefined {
    let hash = 0;
    let end = start;
    for (let at = start; at - end <= (end === start ? 0 : LONGEST_GAP); at++) {
      if (at === text.length) return isLast ? start : undefined;
      const letter = letterAt(text, at);
      if (letter === 0) continue;
      hash = hashed(hash, letter);
      if (!this.#isMarked(hash)) break;
      end = at + 1;
      const mayBeWhole = this.#isMarked(~hash) && this.#placeOf(hash) < this.#placeOf(hash + 1);
      if (mayBeWhole && this.strandsOf(squeezed(text.slice(start, end))).length > 0) return end;
    }
    return start;
  }

  /** How many pieces have a lower hash. */
  #placeOf(hash: number): number {
    let low = 0;
    for (let high = this.#pieces.length; low < high; ) {
      const middle = (low + high) >> 1;
      if ((this.#pieces[middle] ?? 0) < hash * MOST_STRANDS) low = middle + 1;
      else high = middle;
    }
    return low;
  }

  #mark(hash: number): void {
    const bit = hash >>> this.#shift;
    this.#bits[bit >> 5] = (this.#bits[bit >> 5] ?? 0) | (1 << bit);
  }

  #isMarked(hash: number): boolean {
    const bit = hash >>> this.#shift;
    return ((this.#bits[bit >> 5] ?? 0) & (1 << bit)) !== 0;
  }
}

/** The code of an ASCII letter in lower case or of a digit, and 0 for anything else. */
export function letterAt(text: string, at: number): number {
  const code = text.charCodeAt(at);
  if (code >= 48 && code <= 57) return code;
  const lower = code | 32;
  return lower >= 97 && lower <= 122 ? lower : 0;
}

function hashOf(letters: string, onEach?: (hash: number) => void): number {
  let hash = 0;
  for (let at = 0; at < letters.length; at++) {
    hash = hashed(hash, letters.charCodeAt(at));
    onEach?.(hash);
  }
  return hash;
}

function hashed(hash: number, letter: number): number {
  return Math.imul((hash ^ (hash >>> 15)) + letter, 0x9e3779b1);
}

function reversed(text: string): string {
  return [...text].reverse().join("");
}
