// JSON that a target sent: any value may be missing, of the wrong type, or built to exhaust us.
import { isObject, parseJson } from "../text/json.js";

export type Json = Record<string, unknown>;

const DEEPEST = 200;
const MOST_VALUES_M = 1;
const LONGEST_URL = 8000;
/** All else that JSON has outside its strings. */
const BARE = new Set(" \t\r\n:+-.0123456789Eaeflnrstu");

/** Undefined for text that is not JSON. It throws a `RangeError` at JSON too deep or large to walk. */
export function parseBounded(text: string): unknown {
  return mayBeJson(text) ? parseJson(text) : undefined;
}

/** The object that a text holds, under the same limits. */
export function parseMessage(text: string): Json | undefined {
  return /^\s*\{/.test(text) ? parseMessages(text)[0] : undefined;
}

/** As `parseMessage`, but the text may be a batch, as MCP's 2025-03-26 allows. */
export function parseMessages(text: string): Json[] {
  return /^\s*[{[]/.test(text) ? [parseBounded(text)].flat().filter(isObject) : [];
}

/** Applies the limits before parsing, which takes 20 times the text's size for a list of `{}`. */
function mayBeJson(text: string): boolean {
  let depth = 0;
  let values = 0;
  for (let at = 0; at < text.length; at++) {
    const character = text.charAt(at);
    if (character === '"') at = endOfString(text, at);
    else if (character === "}" || character === "]") depth--;
    else if (character === "{" || character === "[" || character === ",") {
      if (character !== "," && ++depth > DEEPEST) {
        throw new RangeError(`it sent JSON nested over ${DEEPEST} deep`);
      }
      if (++values > MOST_VALUES_M * 1e6) {
        throw new RangeError(`it sent JSON of over ${MOST_VALUES_M} million values`);
      }
    } else if (!BARE.has(character)) return false;
  }
  return true;
}

function endOfString(text: string, start: number): number {
  let at = start + 1;
  while (at < text.length && text[at] !== '"') at += text[at] === "\\" ? 2 : 1;
  return at;
}

export function objectsIn(list: unknown): Json[] {
  return Array.isArray(list) ? list.filter(isObject) : [];
}

export function fieldsOf(value: unknown): Json {
  return isObject(value) ? value : {};
}

export function textOr(value: unknown, fallback: string = ""): string {
  return typeof value === "string" && value !== "" ? value : fallback;
}

/** As `String`, which throws at an object with a key named `toString`. */
export function asText(value: unknown): string {
  return typeof value === "object" ? JSON.stringify(value) : String(value);
}

/** As `Number`, which throws at the same. */
export function asNumber(value: unknown): number {
  return Number(asText(value));
}

/** An address from its first 8,000 characters, since a long host takes quadratic time to parse. */
export function asUrl(value: unknown, base?: string): URL | undefined {
  if (typeof value !== "string") return undefined;
  // A parser skips these, so as padding they must not use up the limit.
  const start = Math.max(0, value.search(/[!-\uffff]/));
  const text = value
    .slice(start)
    .replace(/[\t\n\r]+/g, "")
    .slice(0, LONGEST_URL);
  return URL.canParse(text, base) ? new URL(text, base) : undefined;
}

/** JSON text with an escape for each character past ASCII. */
export function inAscii(json: string): string {
  const hex = (unit: string): string => unit.charCodeAt(0).toString(16).padStart(4, "0");
  return json.replace(/[\u007f-\uffff]/g, (unit) => `\\u${hex(unit)}`);
}
