import { checkpoint } from "../text/checkpoint.js";
import { findSecrets } from "./shapes.js";
import { looksRandom } from "./values.js";

const LONGEST_PIECE = 10;
const SHORTEST_PIECE = 7;
const SEARCHED_UP_TO = 512;
/** What many keys of one kind begin with, and so says nothing of this one. */
const COMMON_START = /^(?:eyJ[\w-]+\.){2}|^(?:[a-z]{2,8}\d{0,2}[_-]){1,3}(?=.{16})/;

/** The letters and digits of a text, in lower case. */
export function squeezed(text: string): string {
  return text.replace(/[^a-z\d]+/gi, "").toLowerCase();
}

/** The letters and digits that are a secret's own. */
export function coreOf(value: string): string {
  return value
    .replace(COMMON_START, "")
    .slice(0, SEARCHED_UP_TO)
    .replace(/[^a-z\d]+/gi, "");
}

/** The squeezed stretches that give a secret away: none that could be met by chance. */
export function piecesOf(value: string): string[] {
  checkpoint();
  const core = coreOf(value);
  const length = Math.min(LONGEST_PIECE, core.length >> 1);
  if (core.length < (/\d/.test(core) ? 8 : 16)) return [];
  const pieces = [core];
  const isRandom = looksRandom(core) || findSecrets(value).length > 0;
  for (let at = 0; length >= SHORTEST_PIECE && at + length <= core.length; at++) {
    const piece = core.slice(at, at + length);
    if (runsIn(piece) >= (isRandom ? 2 : 3) || (isRandom && /^[A-Z]+$/.test(piece))) {
      pieces.push(piece);
    }
  }
  return (pieces.length > 1 ? pieces.slice(1) : pieces).map(squeezed);
}

/** A word is one run, and a number is one. */
export function runsIn(text: string): number {
  return text.match(/\d+|[A-Z]?[a-z]+|[A-Z]+/g)?.length ?? 0;
}
