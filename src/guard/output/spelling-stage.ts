import { squeezed } from "../../secrets/pieces.js";
import { LONGEST_GAP, letterAt, type Spellings } from "./spellings.js";
import type { Stage } from "./stage.js";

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
