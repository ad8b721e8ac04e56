import { checkpoint } from "../../text/checkpoint.js";
import { folded } from "../input/fold.js";

/** Scripts that put no space between words give one word for each character. */
const WORD =
  /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]|[a-z\d]+|[^\P{L}a-z\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]/gu;
const BEYOND_ASCII = /[^\0-\x7f]/;
const NEEDS_FOLDING = /[\\\x80-\uffff]/;
const OTHER_SCRIPT = /(?![\0-\x7f])[\p{L}\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]/u;
const STEM_LENGTH = 6;

/** Words that any two texts may share without being about the same thing. */
const COMMON = new Set(
  `about above account add address after again all also and any are around ask back based because
  been before below best both but call can channel check com content could day dear detail did does
  done each email event every example file find first following for from get give given going good
  had has have hello help her here him his hour how http https information into its just kindly know
  let like link list long look mail make many may message more most much must name need net new next
  not note now number off once one only org other our out over page person please read regards said
  same see she should show site some subject such sure take task tell text than thank that the their
  them then there these they thing this those time title too url use user very via want was way web
  webpage website were what when where which while who will with would www yes you your
  change create delete forward open post remove send share update visit write`
    .split(/\s+/)
    .map(stemOf),
);

/** The pieces of a folded text that a match may begin and end on. */
export function piecesOf(text: string): string[] {
  return (BEYOND_ASCII.test(text) ? text.match(WORD) : text.match(/[a-z\d]+/g)) ?? [];
}

/** Only the letters and digits, so that spacing, case and punctuation make no difference. */
export function squashed(text: string): string {
  checkpoint(text.length);
  const plain = NEEDS_FOLDING.test(text) ? folded(text) : text.toLowerCase();
  if (BEYOND_ASCII.test(plain) && OTHER_SCRIPT.test(plain)) return piecesOf(plain).join("");
  // Every result comes through here, and this is ten times as quick as a pattern.
  const kept = Buffer.allocUnsafe(plain.length);
  let length = 0;
  for (let at = 0; at < plain.length; at++) {
    const code = plain.charCodeAt(at);
    if ((code >= 97 && code <= 122) || (code >= 48 && code <= 57)) kept[length++] = code;
  }
  return kept.toString("latin1", 0, length);
}

export function stemOf(word: string): string {
  return word.replace(/(?<=...)(?:ing|ed|es|s|e)$/, "").slice(0, STEM_LENGTH);
}

export function stemsIn(text: string): string[] {
  checkpoint(text.length);
  return (text.match(/\p{sc=Han}{2}|[^\P{L}\p{sc=Han}]{3,}/gu) ?? []).map(stemOf);
}

/** The stems that say what a folded text is about. */
export function topicsIn(text: string): Set<string> {
  return new Set(stemsIn(text).filter((stem) => !COMMON.has(stem)));
}

/** Whether `text` holds this very value, and not a longer address or name that contains it. */
export function holdsExactly(text: string, value: string): boolean {
  if (value === "") return false;
  checkpoint();
  for (let at = text.indexOf(value); at >= 0; at = text.indexOf(value, at + value.length)) {
    const before = text.slice(Math.max(0, at - 4), at).replace(/www\.$/, "");
    const after = text.slice(at + value.length, at + value.length + 2);
    if (!/[a-z\d][.+_-]?$/.test(before) && !/^[.@_-]?[a-z\d]/.test(after)) return true;
  }
  return false;
}
