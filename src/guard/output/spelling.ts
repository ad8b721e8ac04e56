import { coreOf, piecesOf, squeezed } from "../../secrets/pieces.js";
import type { Stage } from "./stage.js";

const LONGEST_GAP = 4;
const BITS_PER_LETTER = 32;
/** A value with no random stretch is one piece. This much of it is enough, and bounds the work. */
const LONGEST_PIECE = 32;

/** The letters of some values, forwards and backwards. Many streams may share it. */
export class Spellings {
  /** Each telling piece, with the whole spellings that it is a piece of. */
  readonly #strands = new Map<string, string[]>();
  readonly #hashes = new Set<number>();
  /** A bit for the hash of each beginning of a piece. */
  readonly #bits: Int32Array;
  readonly #shift: number;

  constructor(values: readonly string[]) {
    let letters = 0;
    for (const value of new Set(values)) {
      const [strand, pieces] = [squeezed(coreOf(value)), [...new Set(piecesOf(value))]];
      for (const turn of [(text: string): string => text, reversed]) {
        const whole = turn(strand);
        for (const piece of pieces.map((one) => turn(one).slice(0, LONGEST_PIECE))) {
          letters += piece.length;
          this.#strands.set(piece, [...this.strandsOf(piece), whole]);
        }
      }
    }
    this.#shift = Math.clz32(Math.max(letters * BITS_PER_LETTER, 2 ** 13)) + 1;
    this.#bits = new Int32Array(2 ** (32 - this.#shift - 5));
    for (const piece of this.#strands.keys()) {
      let hash = 0;
      for (let at = 0; at < piece.length; at++) {
        hash = hashed(hash, piece.charCodeAt(at));
        this.#mark(hash);
      }
      this.#hashes.add(hash);
    }
  }

  strandsOf(piece: string): readonly string[] {
    return this.#strands.get(piece) ?? [];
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
      if (this.#hashes.has(hash) && this.#strands.has(squeezed(text.slice(start, end)))) return end;
    }
    return start;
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

/** A piece that has been replaced, while the text may go on spelling its value. */
interface Trail {
  spelt: string;
  strands: readonly string[];
}

/**
 * Replaces a telling piece of any of the values, and as much of the value as follows it, whatever
 * stands between the letters. Text is held only while it spells the beginning of a piece.
 */
export class SpellingStage implements Stage {
  #held = "";
  #trail: Trail | undefined;

  constructor(
    private readonly spellings: Spellings,
    private readonly standIn: () => string,
  ) {}

  pass(piece: string, isLast: boolean): string {
    const text = this.#held + piece;
    let released = "";
    let from = this.#follow(text, 0, isLast);
    let at = from;
    while (at < text.length && this.#trail === undefined) {
      const end = this.spellings.endOfPiece(text, at, isLast);
      if (end === undefined) break;
      if (end > at) {
        released += text.slice(from, at) + this.standIn();
        const spelt = squeezed(text.slice(at, end));
        this.#trail = { spelt, strands: this.spellings.strandsOf(spelt) };
        from = this.#follow(text, end, isLast);
      }
      at = Math.max(from, at + 1);
    }
    this.#held = text.slice(at);
    return released + text.slice(from, at);
  }

  /** Where the trail's last letter ends. The trail is kept if more text could prolong it. */
  #follow(text: string, start: number, isLast: boolean): number {
    let end = start;
    for (let at = start; this.#trail !== undefined; at++) {
      if (at - end > LONGEST_GAP || (at === text.length && isLast)) this.#trail = undefined;
      else if (at === text.length) break;
      else if (letterAt(text, at) !== 0) {
        const spelt = this.#trail.spelt + text.charAt(at).toLowerCase();
        const first = this.#trail.strands.findIndex((strand) => strand.includes(spelt));
        const strands = first > 0 ? this.#trail.strands.slice(first) : this.#trail.strands;
        this.#trail = first < 0 ? undefined : { spelt, strands };
        if (first >= 0) end = at + 1;
      }
    }
    return end;
  }
}

/** The code of an ASCII letter in lower case or of a digit, and 0 for anything else. */
function letterAt(text: string, at: number): number {
  const code = text.charCodeAt(at);
  if (code >= 48 && code <= 57) return code;
  const lower = code | 32;
  return lower >= 97 && lower <= 122 ? lower : 0;
}

function hashed(hash: number, letter: number): number {
  return Math.imul((hash ^ (hash >>> 15)) + letter, 0x9e3779b1);
}

function reversed(text: string): string {
  return [...text].reverse().join("");
}
