import { isUtf8 } from "node:buffer";
import { endOfValue } from "../../models/json-source.js";
import { type Json, WireError } from "../../models/wire.js";
import { parseBounded } from "../../protocols/json.js";
import { isObject, parseJson } from "../../text/json.js";
import { messageOf } from "../../text/words.js";
import { LINE_LIMIT_MB, type Line } from "./lines.js";

/** One line's JSON-RPC messages. */
export interface Frame {
  text: string;
  /** One message, or a batch. */
  value: Json | Json[];
  messages: Json[];
}

const LARGEST_BATCH = 100;
const ENVELOPE_KEYS = ["jsonrpc", "id", "method", "params", "result", "error"];
const PARAMS_KEYS = ["name", "arguments", "uri"];

const ID = String.raw`"id"\s*:\s*(-?\d{1,15}|"[\w.:-]{0,100}")`;
const VERSION = String.raw`"jsonrpc"\s*:\s*"2\.0"`;
const ID_FIRST = new RegExp(String.raw`^\s*\{\s*(?:${VERSION}\s*,\s*)?${ID}`);
const ID_LAST = new RegExp(String.raw`${ID}\s*(?:,\s*${VERSION}\s*)?\}\s*$`);

/** Throws a `WireError` unless every parser would read the line as the guard does. */
export function readFrame({ bytes, isTooLong }: Line): Frame {
  if (isTooLong) throw new WireError(`it is longer than ${LINE_LIMIT_MB} MB`);
  if (!isUtf8(bytes)) throw new WireError("it is not UTF-8");
  const text = bytes.toString();
  const value = valueIn(text);
  // Some readers end a line there, and would find another message inside this one.
  if (text.trim().includes("\r")) throw new WireError("it has a carriage return inside it");
  requireDistinctKeys(text);
  const messages: unknown[] = Array.isArray(value) ? value : [value];
  if (messages.length > LARGEST_BATCH)
    throw new WireError(`it holds over ${LARGEST_BATCH} messages`);
  if (messages.length === 0 || !messages.every(isMessage))
    throw new WireError("it is not JSON-RPC");
  for (const message of messages) {
    requireExactKeys(message, ENVELOPE_KEYS);
    if (message.method !== undefined && isObject(message.params))
      requireExactKeys(message.params, PARAMS_KEYS);
  }
  return { text, value: value as Frame["value"], messages };
}

/** The id of a line that could not be read, where it shows, and whether the line seems a request. */
export function glanceAt({ bytes }: Line): { id: unknown; isRequest: boolean } {
  const [head, tail] = [bytes.subarray(0, 200).toString(), bytes.subarray(-200).toString()];
  const id = parseJson((ID_FIRST.exec(head) ?? ID_LAST.exec(tail))?.[1] ?? "null");
  const [, kind] = /"(method|params|result|error)"\s*:/.exec(head) ?? [];
  return { id, isRequest: kind !== "result" && kind !== "error" };
}

function valueIn(text: string): unknown {
  let cause = "it is not JSON";
  try {
    const value = parseBounded(text);
    if (value !== undefined) return value;
  } catch (error) {
    cause = messageOf(error);
  }
  throw new WireError(cause);
}

function isMessage(value: unknown): value is Json {
  if (!isObject(value)) return false;
  const { id, method } = value;
  if (typeof id === "object" && id !== null) return false;
  const isAnswer = "result" in value || "error" in value;
  return method === undefined ? isAnswer : typeof method === "string" && !isAnswer;
}

/** Parsers differ on which of two equal keys counts. The text must be valid JSON. */
function requireDistinctKeys(text: string): void {
  const open: Set<string>[] = [];
  const marks = /["[\]{}]/g;
  const colon = /\s*:/y;
  for (let mark = marks.exec(text); mark !== null; mark = marks.exec(text)) {
    if (mark[0] === '"') {
      marks.lastIndex = endOfValue(text, mark.index);
      colon.lastIndex = marks.lastIndex;
      if (!colon.test(text)) continue;
      const key: string = JSON.parse(text.slice(mark.index, marks.lastIndex));
      if (open.at(-1)?.has(key)) throw new WireError("it gives a key twice");
      open.at(-1)?.add(key);
    } else if ("]}".includes(mark[0])) open.pop();
    else open.push(new Set());
  }
}

/** Go's parser takes `Params` for `params`, and C's end a key at a NUL. */
function requireExactKeys(object: Json, known: readonly string[]): void {
  for (const key of Object.keys(object)) {
    const folded = foldName(key);
    if (key === "__proto__" || (key !== folded && known.includes(folded))) {
      throw new WireError("it has a key that could be taken for another");
    }
  }
}

/** A name as the most lenient reader would take it. */
export function foldName(name: string): string {
  return (name.split("\0", 1)[0] ?? "").trim().toUpperCase().toLowerCase();
}
