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
const FOLDABLE = /(?:\s|\\[nrt]){2,999}|\\[nrt]|\\u[\da-f]{4}|[^\x20-\x7e]/giu;
const TAG_BLOCK = 0xe0000;

/** Lower case, single spaces, no accents or invisible characters, and Latin for its lookalikes. */
export function fold(original: string): Folded {
  const seen = new Map<string, string>();
  const ends: number[] = [];
  const shifts: number[] = [];
  let shift = 0;
  const text = original.replace(FOLDABLE, (found, at: number) => {
    const folded = seen.get(found) ?? foldOne(found);
    seen.set(found, folded);
    if (folded.length !== found.length) {
      // The shift holds for all that follows the last folded character.
      ends.push(at - shift + Math.max(folded.length - 1, 0));
      shift += found.length - folded.length;
      shifts.push(shift);
    }
    return folded;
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

function foldOne(found: string): string {
  if (/^\\u/i.test(found)) return foldOne(String.fromCharCode(Number.parseInt(found.slice(2), 16)));
  if (/^(?:[^\S\ufeff]|\\.)/.test(found) || found.length > 2) return " ";
  const code = (found.codePointAt(0) ?? 0) - TAG_BLOCK;
  if (code >= 0x20 && code < 0x7f) return String.fromCharCode(code);
  const plain = found.normalize("NFKD").toLowerCase().replace(INVISIBLE, "");
  return [...plain].map((letter) => LOOKALIKES.get(letter) ?? letter).join("");
}
