/** One kind of thing to redact. A unit runs from an opening to its end, and is judged whole. */
export interface Redactor {
  openings: readonly string[];
  /** An opening that begins with a letter counts in the middle of a word too. */
  midWord?: boolean;
  /**
   * Its first match after the opening ends the unit, and more text must never move that match.
   * Without it the opening is the whole unit.
   */
  end?: RegExp;
  /** `before` is the line so far. */
  rewrite(unit: string, before: string): string;
}

/** Takes the next piece of a text, and returns what is settled. */
export type Stage = (piece: string, isLast: boolean) => string;

const LONGEST_UNIT = 16_384;
const LOOK_BACK = 500;

/** What it returns depends on the text alone, never on where the pieces were cut. */
export function stageOf({ openings, midWord, end, rewrite }: Redactor): Stage {
  const byFirst = new Map<string, string[]>();
  for (const opening of [...openings].sort((a, b) => b.length - a.length)) {
    byFirst.set(opening.charAt(0), [...(byFirst.get(opening.charAt(0)) ?? []), opening]);
  }
  let text = "";
  /** The text before this has been released, and is kept only to look back on. */
  let at = 0;

  /** The length of the unit that starts here: 0 for none, and `undefined` if more text must tell. */
  const unitLength = (isLast: boolean): number | undefined => {
    const candidates = byFirst.get(text.charAt(at));
    if (candidates === undefined) return 0;
    if (!midWord && at > 0 && /^\w\w/.test(text.slice(at - 1, at + 1))) return 0;
    for (const opening of candidates) {
      if (!isLast && opening.length > text.length - at && opening.startsWith(text.slice(at))) {
        return undefined;
      }
      if (!text.startsWith(opening, at)) continue;
      if (end === undefined) return opening.length;
      const rest = text.slice(at + opening.length, at + LONGEST_UNIT);
      const found = end.exec(rest);
      if (found !== null) return opening.length + found.index + found[0].length;
      const length = opening.length + rest.length;
      return isLast || length === LONGEST_UNIT ? length : undefined;
    }
    return 0;
  };

  return (piece, isLast) => {
    text += piece;
    let released = "";
    let from = at;
    while (at < text.length) {
      const length = unitLength(isLast);
      if (length === undefined) break;
      if (length > 0) {
        const before =
          text
            .slice(Math.max(0, at - LOOK_BACK), at)
            .split("\n")
            .at(-1) ?? "";
        released += text.slice(from, at) + rewrite(text.slice(at, at + length), before);
        from = at + length;
      }
      at += Math.max(length, 1);
    }
    released += text.slice(from, at);
    text = text.slice(Math.max(0, at - LOOK_BACK));
    at = Math.min(at, LOOK_BACK);
    return released;
  };
}
