import { type Document, isMap, isNode, isScalar, type Node } from "yaml";
import type { z } from "zod";
import { isObject } from "../text/json.js";
import { linesOf } from "../text/lines.js";
import { printable, truncate } from "../text/printable.js";
import { messageOf } from "../text/words.js";
import { InputError, type Place } from "./input-error.js";
import { readTextFile } from "./text-file.js";
import { type KeyPath, type Source, validate } from "./validate.js";
import { checkStructure } from "./yaml-structure.js";
import { composeDocument, YamlFault } from "./yaml-syntax.js";

/** The library's messages may quote a whole line. */
const MESSAGE_LIMIT = 200;

/** Reads a user's YAML or JSON file against a schema. */
export async function readDocument<T>(path: string, schema: z.ZodType<T>): Promise<T> {
  return validate(parseSource(await readTextFile(path), path), schema);
}

/** Parses YAML, of which JSON is a part. An empty document has no keys. */
export function parseSource(text: string, file: string): Source {
  const placeOf = placesIn(text, file);
  try {
    const document = composeDocument(text);
    checkStructure(document.contents);
    const locate = (path: KeyPath, part: "key" | "value" = "value"): Place => {
      const range = nodeAt(document, path, part)?.range;
      if (range) return placeOf(range[0], range[1]);
      return path.length === 0 ? { file } : locate(path.slice(0, -1));
    };
    return { value: withoutSchemaKey(document.toJS({ maxAliasCount: -1 }) ?? {}), locate };
  } catch (error) {
    const cause = printable(truncate(messageOf(error), MESSAGE_LIMIT));
    throw error instanceof YamlFault
      ? new InputError(cause, { at: placeOf(error.start, error.end) })
      : new InputError(`The file is not valid YAML: ${cause}.`, { at: { file } });
  }
}

/** Turns offsets into places. It reads the lines once, and only as far as it is asked. */
function placesIn(text: string, file: string): (start: number, end: number) => Place {
  const lines = linesOf(text);
  const known: { start: number; line: string }[] = [];
  return (start, end): Place => {
    while ((known.at(-1)?.start ?? -1) <= start) {
      const next = lines.next();
      if (next.done) break;
      known.push(next.value);
    }
    const index = known.findLastIndex((each) => each.start <= start);
    const { start: lineStart = 0, line: excerpt = "" } = known[index] ?? {};
    return { file, line: index + 1, column: start - lineStart + 1, excerpt, length: end - start };
  };
}

function nodeAt(document: Document, path: KeyPath, part: "key" | "value"): Node | undefined {
  if (part === "value") return [document.getIn(path, true)].find(isNode);
  const parent = document.getIn(path.slice(0, -1), true);
  const keys = isMap(parent) ? parent.items.map(({ key }) => key) : [];
  return keys.filter(isScalar).find(({ value }) => String(value) === path.at(-1));
}

/** `$schema` speaks to the user's editor. */
function withoutSchemaKey(value: unknown): unknown {
  if (!isObject(value) || typeof value.$schema !== "string") return value;
  const { $schema: _, ...rest } = value;
  return rest;
}
