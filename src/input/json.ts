import { messageOf } from "../text/words.js";
import { InputError, type Place } from "./input-error.js";
import type { Source } from "./validate.js";

/** Parses JSON that a program wrote, which may be too large for `parseSource`. */
export function parseJsonSource(text: string, at: Place): Source {
  try {
    return { value: JSON.parse(text), locate: (): Place => at };
  } catch (error) {
    // Newer engines quote the text in their message, and it could hold a secret.
    const cause = messageOf(error).replace(/, (\.\.\.)?".*$/s, "");
    throw new InputError(`This is not valid JSON: ${cause}.`, { at });
  }
}

/** Parses JSON Lines, passing over blank lines. */
export function parseJsonLines(text: string, file: string): Source[] {
  return text
    .split("\n")
    .flatMap((line, index) =>
      line.trim() === "" ? [] : [parseJsonSource(line, { file, line: index + 1 })],
    );
}
