import { distance } from "fastest-levenshtein";
import { quote } from "../text/printable.js";
import { oneOf } from "../text/words.js";

const FEW_CHOICES = 8;

/** The choice that `word` is most likely a misspelling of, if any is close. */
export function nearest(word: string, choices: readonly string[]): string | undefined {
  let best: string | undefined;
  let least = Math.max(2, Math.floor(word.length / 3)) + 1;
  for (const choice of choices) {
    if (Math.abs(word.length - choice.length) >= least) continue;
    const edits = distance(word.toLowerCase(), choice.toLowerCase());
    if (edits < least) [best, least] = [choice, edits];
  }
  return best;
}

/** A hint for a word that is not among `choices`: all of them if few, else the nearest. */
export function hintFor(word: string, choices: readonly string[]): string {
  const close = choices.length > FEW_CHOICES ? nearest(word, choices) : undefined;
  return close === undefined ? `Use ${oneOf(choices)}.` : `Did you mean ${quote(close)}?`;
}
