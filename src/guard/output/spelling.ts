import { coreOf, piecesOf, squeezed } from "../../secrets/pieces.js";
import type { Stage } from "./stage.js";

const LONGEST_GAP = 4;
const LETTER = /[a-z\d]/i;

/**
 * Replaces a telling piece of any of the values, forwards or backwards, whatever stands between
 * its letters. Text is held only while it spells some stretch of one.
 */
export function spellingStage(values: readonly string[], standIn: () => string): Stage {
  const bothWays = (text: string): string[] => [text, [...text].reverse().join("")];
  const telling = values.filter((value) => piecesOf(value).length > 0);
  if (telling.length === 0) return (piece) => piece;
  const strands = telling.map(coreOf).map(squeezed).flatMap(bothWays).join(" ");
  const pieces = new Set(telling.flatMap(piecesOf).flatMap(bothWays));
  let held = "";

  /** Where the spelling that starts at `start` ends: there if it tells nothing. */
  const endOf = (start: number, isLast: boolean): number | undefined => {
    let spelt = "";
    let tells = false;
    let end = start;
    for (let at = start; at - end <= (spelt === "" ? 0 : LONGEST_GAP); at++) {
      if (at === held.length && !isLast) return undefined;
      const letter = held.charAt(at);
      if (!LETTER.test(letter)) continue;
      spelt += letter.toLowerCase();
      if (!strands.includes(spelt)) break;
      tells ||= pieces.has(spelt);
      end = at + 1;
    }
    return tells ? end : start;
  };

  return (piece, isLast) => {
    held += piece;
    let released = "";
    let at = 0;
    while (at < held.length) {
      const end = endOf(at, isLast);
      if (end === undefined) break;
      released += end > at ? standIn() : held.charAt(at);
      at = Math.max(end, at + 1);
    }
    held = held.slice(at);
    return released;
  };
}
