import { linesOf } from "../text/lines.js";
import { printable } from "../text/printable.js";
import { messageOf } from "../text/words.js";
import { InputError, type Place } from "./input-error.js";
import type { Source } from "./validate.js";

/** Parses JSON that a program wrote, which may be too large for `parseSource`. */
export function parseJsonSource(text: string, at: Place): Source {
  try {
    return { value: JSON.parse(text), locate: (): Place => at };
  } catch (error) {
    // Newer engines quote the text in their message, and it could hold a secret.
    const cause = printable(messageOf(error).replace(/, (\.\.\.)?".*$/s, ""));
    throw new InputError(`This is not valid JSON: ${cause}.`, { at });
  }
}

/** Parses JSON Lines, passing over blank lines. */
export function parseJsonLines(text: string, file: string): Source[] {
  const sources: Source[] = [];
  let number = 0;
  for (const { line } of linesOf(text)) {
    number++;
    if (line.trim() !== "") sources.push(parseJsonSource(line, { file, line: number }));
  }
  return sources;
}
