import { stripVTControlCharacters } from "node:util";

const QUOTE_LIMIT = 120;

/** Controls, and the invisible characters that can hide or reorder text. Tab and newline stay. */
const UNPRINTABLE =
  /[^\P{Cc}\t\n]|[\u200b\u2028\u2029\u202a-\u202e\u2060\u2066-\u2069\ufeff\u{e0000}-\u{e007f}]/gu;

/** Shows each control or invisible character as its code point, such as `\u{1b}`. */
export function revealControls(text: string): string {
  return text
    .replaceAll("\r\n", "\n")
    .replace(UNPRINTABLE, (character) => `\\u{${character.codePointAt(0)?.toString(16)}}`);
}

/** Outside text as one line that is safe to show on a terminal. */
export function printable(text: string): string {
  return revealControls(stripVTControlCharacters(text)).replace(/[\t\n]+/g, " ");
}

/** Cuts text to `limit` characters, the last of them an ellipsis. */
export function truncate(text: string, limit: number): string {
  if (text.length <= limit) return text;
  return `${text.slice(0, limit - 1).replace(/[\ud800-\udbff]$/, "")}…`;
}

/** Outside text inside a message: printable, short and in double quotes. */
export function quote(text: string, limit: number = QUOTE_LIMIT): string {
  return `"${truncate(printable(truncate(text, limit * 8)), limit)}"`;
}
