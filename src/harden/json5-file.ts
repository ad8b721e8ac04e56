import { type Node, parse, type Token, type ValueNode } from "@humanwhocodes/momoa";
import { InputError, type Place } from "../input/input-error.js";
import { printable } from "../text/printable.js";

/** A JSON5 text, with the position of every value and comment in it. */
export interface Json5File {
  path: string;
  text: string;
  root: ValueNode;
  tokens: Token[];
}

const DEPTH_LIMIT = 100;

/** For a whole configuration. Each value takes over a kilobyte of memory. */
export const VALUE_LIMIT = 100_000;

export function parseJson5(path: string, text: string): Json5File {
  if (text.trim() === "") throw new InputError("The file is empty.", { at: { file: path } });
  // Counted before the parser takes the memory. Each value but the first follows one of these.
  if (text.split(/[,[{]/, 2 * VALUE_LIMIT).length === 2 * VALUE_LIMIT) throw tooManyValues(path);
  let file: Json5File;
  try {
    const { body, tokens = [] } = parse(text, { mode: "json5", tokens: true });
    file = { path, text, root: body, tokens };
  } catch (error) {
    if (!(error instanceof RangeError)) throw syntaxError(path, error);
    // Momoa recurses for each level, and for each comment that follows another.
    throw tooDeep(path, "Or it has thousands of comments in a row, which can't be read either.");
  }
  let depth = 0;
  for (const node of file.tokens) {
    const { type } = node;
    // JSON5 ends the comment there and Momoa does not, so settings after it would go unaudited.
    if (type === "LineComment" && /[\u2028\u2029]/.test(text.slice(startOf(node), endOf(node)))) {
      throw new InputError("A comment holds a Unicode line separator (U+2028 or U+2029).", {
        at: placeOf({ file, node }),
        hint: "Replace it with an ordinary line break.",
      });
    }
    if (type === "LBrace" || type === "LBracket") depth++;
    if (type === "RBrace" || type === "RBracket") depth--;
    if (depth > DEPTH_LIMIT) throw tooDeep(path);
  }
  return file;
}

export function tooManyValues(file: string): InputError {
  const limit = VALUE_LIMIT.toLocaleString("en");
  return new InputError(`The configuration has more than ${limit} values.`, { at: { file } });
}

function tooDeep(file: string, hint?: string): InputError {
  const message = `The file nests more than ${DEPTH_LIMIT} levels deep.`;
  return new InputError(message, { at: { file }, hint });
}

/** Quotes neither the line nor a word of it, since either may be a secret. */
function syntaxError(file: string, error: unknown): InputError {
  const { message, line, column } = error as Error & { line?: number; column?: number };
  const cause = message
    .replace(/ found\.?|\s*\(\d+:\d+\)$/g, "")
    .replace(/ '.{2,}'/s, "")
    .replace(/character '[\r\n]'/, "line break")
    .replace(/^\w/, (first) => first.toLowerCase());
  return new InputError(`The file is not valid JSON5: ${printable(cause)}.`, {
    at: { file, line, column },
    hint: "Look for a missing comma, quote or bracket, or a key that needs quotes.",
  });
}

export function keyOf({ name }: { name: { name: string } | { value: string } }): string {
  return "name" in name ? name.name : name.value;
}

export function startOf({ loc }: Node): number {
  return loc.start.offset;
}

export function endOf({ loc }: Node): number {
  return loc.end.offset;
}

export function isComment({ type }: Token): boolean {
  return type === "LineComment" || type === "BlockComment";
}

export function placeOf({ file, node }: { file: Json5File; node: Node }): Place {
  return { file: file.path, line: node.loc.start.line };
}
