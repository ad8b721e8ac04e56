import { type CollectionTag, Composer, type CST, type Document, Lexer, Parser } from "yaml";
import { countLineFeeds } from "../text/lines.js";

/** Some 7 MB of ordinary YAML. Each token takes up to 300 bytes of memory. */
const TOKEN_LIMIT = 2_000_000;

/** The library's ordered map takes quadratic time. It is read as the list that it is written as. */
const ORDERED_MAP: CollectionTag = { tag: "tag:yaml.org,2002:omap", collection: "seq" };

export const DEPTH_LIMIT = 100;

/** What is wrong with a YAML text, and between which offsets. */
export class YamlFault extends Error {
  constructor(
    message: string,
    readonly start: number,
    readonly end: number = start + 1,
  ) {
    super(message);
  }
}

export function invalid(cause: string, start: number, end?: number): YamlFault {
  return new YamlFault(`The file is not valid YAML: ${cause}.`, start, end);
}

export function tooDeep(start: number): YamlFault {
  return new YamlFault(`The file nests more than ${DEPTH_LIMIT} levels deep.`, start);
}

/** The library's `parseDocument`, but with limits, and stopping at the first fault. */
export function composeDocument(text: string): Document.Parsed {
  const composer = new Composer({
    logLevel: "error",
    // Its test for repeated keys takes quadratic time, so `checkStructure` has its own.
    uniqueKeys: false,
    customTags: (tags): typeof tags => [ORDERED_MAP, ...tags],
  });
  stopAtFirstError(composer);
  const [document] = composer.compose(partsOf(text), true, text.length);
  if (document === undefined) throw new Error("The composer made no document.");
  throwFirst(document.errors);
  return document;
}

function throwFirst([error]: Document["errors"]): void {
  if (error) throw invalid(error.message, ...error.pos);
}

type OnError = (source: unknown, code: string, message: string, isWarning?: boolean) => void;

/** One quoted text can hold millions of errors, and the composer has no option to stop. */
function stopAtFirstError(composer: Composer): void {
  const inner = composer as unknown as { onError: OnError };
  const { onError } = inner;
  inner.onError = (source, code, message, isWarning): void => {
    if (isWarning) return;
    onError(source, code, message);
    throwFirst(composer.streamInfo().errors);
  };
}

/** The top-level parts, up to the first that is in error. */
function* partsOf(text: string): Generator<CST.Token> {
  let documents = 0;
  for (const part of parsed(text)) {
    if (part.type === "document" && ++documents > 1) {
      throw invalid("it holds several documents", part.offset);
    }
    yield part;
    if (part.type === "error") return;
  }
}

function* parsed(text: string): Generator<CST.Token> {
  const parser = new Parser();
  let tokens = 0;
  for (const lexeme of new Lexer().lex(text)) {
    tokens += costOf(lexeme);
    if (tokens > TOKEN_LIMIT) {
      const limit = TOKEN_LIMIT.toLocaleString("en");
      throw new YamlFault(`The file has more than the limit of ${limit} tokens.`, parser.offset);
    }
    // Besides the open collections, the stack holds the document and a value.
    if (parser.stack.length > DEPTH_LIMIT + 2) throw tooDeep(parser.offset);
    yield* parser.next(lexeme);
  }
  yield* parser.end();
}

/** In tokens. A long value is taken apart by the line, and a quoted one by the character. */
function costOf(lexeme: string): number {
  if (lexeme.length === 1) return "[{-?".includes(lexeme) ? 4 : 1;
  return 1 + countLineFeeds(lexeme) + (lexeme.startsWith('"') ? lexeme.length / 8 : 0);
}
