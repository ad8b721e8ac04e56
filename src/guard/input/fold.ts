import { checkpoint } from "../../text/checkpoint.js";

/** A text in a form fit for matching, with the way back to the original's positions. */
export interface Folded {
  text: string;
  originOf(index: number): number;
}

const LOOKALIKES = new Map(
  [..."аaвbсcԁdеeһhнhіiјjкkӏlмmоoрpԛqѕsтtуyхxԝwαaβbεeηnιiκkνvοoρpτtυuχxɡgıiɑa’'‘'"].flatMap(
    (letter, at, all) => (at % 2 === 0 ? [[letter, all[at + 1] ?? letter] as const] : []),
  ),
);
const INVISIBLE = /[\p{M}\p{Default_Ignorable_Code_Point}\p{Cc}]/gu;
/** Also the escapes that JSON writes for white space and for other characters. */
const FOLDABLE = /(?:\s|\\[nrtNRT]){2,999}|\\[nrtNRT]|\\[uU][\da-fA-F]{4}|[^\x20-\x7e]/gu;
/** The two halves of that. A byte-order mark is white space to a pattern, and here is not. */
const SPACING = /(?:\s|\\[nrtNRT]){2,999}|\\[nrtNRT]|[^\S ]/g;
const LETTERING = /\\[uU][\da-fA-F]{4}|[^\x20-\x7e]/gu;
const TAG_BLOCK = 0xe0000;

const MOST_KEPT = 10_000;
const seen = new Map<string, string>();

/** Lower case, single spaces, no accents or invisible characters, and Latin for its lookalikes. */
export function folded(original: string): string {
  checkpoint(original.length);
  if (original.includes("\ufeff")) return original.replace(FOLDABLE, foldKnown).toLowerCase();
  return original.replace(SPACING, " ").replace(LETTERING, foldKnown).toLowerCase();
}

/** The same text, at several times the cost. */
export function fold(original: string): Folded {
  checkpoint(original.length);
  const ends: number[] = [];
  const shifts: number[] = [];
  let shift = 0;
  const text = original.replace(FOLDABLE, (found, at: number) => {
    const made = foldKnown(found);
    if (made.length !== found.length) {
      // The shift holds for all that follows the last folded character.
      ends.push(at - shift + Math.max(made.length - 1, 0));
      shift += found.length - made.length;
      shifts.push(shift);
    }
    return made;
  });
  const originOf = (index: number): number => {
    let [low, high] = [0, ends.length];
    while (low < high) {
      const middle = (low + high) >>> 1;
      if ((ends[middle] ?? 0) < index) low = middle + 1;
      else high = middle;
    }
    return index + (shifts[low - 1] ?? 0);
  };
  return { text: text.toLowerCase(), originOf };
}

function foldKnown(found: string): string {
  if (found.length > 6) return " ";
  const known = seen.get(found);
  if (known !== undefined) return known;
  if (seen.size === MOST_KEPT) seen.clear();
  const made = foldOne(found);
  seen.set(found, made);
  return made;
}

function foldOne(found: string): string {
  if (/^\\u/i.test(found)) return foldOne(String.fromCharCode(Number.parseInt(found.slice(2), 16)));
  if (/^(?:[^\S\ufeff]|\\.)/.test(found) || found.length > 2) return " ";
  const code = (found.codePointAt(0) ?? 0) - TAG_BLOCK;
  if (code >= 0x20 && code < 0x7f) return String.fromCharCode(code);
  const plain = found.normalize("NFKD").toLowerCase().replace(INVISIBLE, "");
  return [...plain].map((letter) => LOOKALIKES.get(letter) ?? letter).join("");
}
