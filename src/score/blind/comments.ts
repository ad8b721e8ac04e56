import { createRequire } from "node:module";
import { messageOf } from "../../text/words.js";

type Span = readonly [start: number, end: number];

interface Parser {
  parse(text: string, jsx: boolean, typescript: boolean, flow: boolean): { tokens: Token[] };
}
interface Token {
  start: number;
  end: number;
}

// Each first steps over an escaped quote, from which a string that is never closed would be read
// again and again.
const PYTHON_STRING_OR_COMMENT =
  /\\["'\\]|"""(?:\\.|[^\\])*?"""|'{3}(?:\\.|[^\\])*?'{3}|"(?:\\.|[^\\"\n])*"|'(?:\\.|[^\\'\n])*'|(#[^\n]*)/gs;
const CONFIG_STRING_OR_COMMENT = /\\["\\]|"(?:\\.|[^\\"\n])*"|'[^'\n]*'|(?<!\S)(#[^\n]*)/g;
const JSON_STRING_OR_COMMENT = /\\["\\]|"(?:\\.|[^\\"\n])*"|(\/\/[^\n]*|\/\*.*?(?:\*\/|$))/gs;
const SCRIPT_COMMENT = /(\/\/[^\n]*|\/\*.*?\*\/)/gs;
const CONFIG_FILE =
  /\.(?:ya?ml|toml|ini|cfg|sh)$|(?:^|\/)(?:requirements[^/]*\.txt|Dockerfile|\.env[^/]*)$/;

/** A file without its comments, and with every line where it was. Throws on a syntax error. */
export function withoutComments(path: string, text: string): string {
  let kept = "";
  let reached = 0;
  for (const [start, end] of commentsIn(path, text)) {
    if (start === 0 && text.startsWith("#!")) continue;
    const breaks = text.slice(start, end).replace(/[^\n]/g, "");
    const endsLine = breaks !== "" || end === text.length || text[end] === "\n";
    const before = text.slice(reached, start);
    // Spaces left at a line's end would show where a comment had been.
    kept += endsLine ? before.replace(/(?<![ \t])[ \t]+$/, "") + breaks : `${before} `;
    reached = end;
  }
  return kept + text.slice(reached);
}

function commentsIn(path: string, text: string): Span[] {
  if (/\.[cm]?[jt]sx?$/.test(path)) return scriptComments(path, text);
  if (/\.pyi?$/.test(path)) return captured(text, PYTHON_STRING_OR_COMMENT);
  if (/\.json[c5]?$/.test(path)) return captured(text, JSON_STRING_OR_COMMENT);
  return CONFIG_FILE.test(path) ? captured(text, CONFIG_STRING_OR_COMMENT) : [];
}

function captured(text: string, pattern: RegExp, offset = 0): Span[] {
  const spans: Span[] = [];
  for (const { 1: comment, index } of text.matchAll(pattern)) {
    if (comment !== undefined) spans.push([offset + index, offset + index + comment.length]);
  }
  return spans;
}

/** Where each string lies in Python that has no comments. */
export function pythonStrings(text: string): Span[] {
  return [...text.matchAll(PYTHON_STRING_OR_COMMENT)].map(({ 0: whole, index }) => [
    index,
    index + whole.length,
  ]);
}

export function scriptTokens(path: string, text: string): Token[] {
  const { parse }: Parser = createRequire(import.meta.url)("sucrase/dist/parser");
  try {
    return parse(text, path.endsWith("x"), /tsx?$/.test(path), false).tokens;
  } catch (error) {
    if (error instanceof SyntaxError) throw error;
    // Some broken scripts get past the parser's own checks, and fail in it as plain errors.
    throw new SyntaxError(
      error instanceof RangeError ? "it is nested too deeply" : messageOf(error),
    );
  }
}

/** Only a parser can tell a comment from a regular expression: comments lie between its tokens. */
function scriptComments(path: string, text: string): Span[] {
  const tokens = scriptTokens(path, text);
  const firstLine = /^#![^\n]*/.exec(text)?.[0] ?? "";
  return tokens.flatMap(({ start }, index) => {
    const from = tokens[index - 1]?.end ?? firstLine.length;
    const gap = text.slice(from, start);
    return gap.includes("/") ? captured(gap, SCRIPT_COMMENT, from) : [];
  });
}
