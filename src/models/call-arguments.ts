import { isObject, parseJson } from "../text/json.js";
import { countValues, mostValuesIn, valuesCounted } from "./value-limit.js";
import { isAbsent, type Json, WireError } from "./wire.js";

/** The start of `"key": "value"`, also with single quotes or a bare key. */
const PAIR_START = /(?<![\w-])([\w-]{1,64})["']?\s{0,20}:[\s[]{0,20}(["'])/g;
const BACKSLASH = 0x5c;
const LETTER_U = 0x75;
const NAMED_ESCAPES = new Map(
  ["b\b", "f\f", "n\n", "r\r", "t\t"].map((pair) => [pair.charCodeAt(0), pair.charCodeAt(1)]),
);
/** Some servers encode the arguments twice. */
const MOST_ENCODINGS = 16;

/**
 * A call's arguments, as an object or its JSON text. Clients mend broken JSON and run the call, so
 * any other text gives the string fields that can be made out, and the whole of it as `input`.
 */
export function readArguments(given: unknown): Json {
  let value = given;
  for (let depth = 0; typeof value === "string"; depth++) {
    if (value.trim() === "") return {};
    if (depth === MOST_ENCODINGS)
      throw new WireError("a call's arguments are encoded too many times");
    countValues(mostValuesIn(value));
    const parsed = parseJson(value);
    if (parsed === undefined) return { input: value, ...salvage(value) };
    value = parsed;
  }
  if (isObject(value)) return value;
  return isAbsent(value) ? {} : { input: value };
}

const read = new WeakMap<Json, { given: string; value: Json; values: number }>();

/** The `arguments` of a wire's object. The same object gives the same result, with no new parse. */
export function argumentsOf(holder: Json): Json {
  const { arguments: given } = holder;
  if (typeof given !== "string") return readArguments(given);
  const known = read.get(holder);
  if (known?.given === given) {
    countValues(known.values);
    return known.value;
  }
  const before = valuesCounted();
  const value = readArguments(given);
  const values = valuesCounted() - before;
  // Whoever keeps the holder has allowed for text, and dense values take many times that.
  if (values * 4 < given.length + 256) read.set(holder, { given, value, values });
  return value;
}

/** A key that comes several times gets the list of its values: a client might take any of them. */
function salvage(text: string): Json {
  const fields = new Map<string, string[]>();
  const starts = new RegExp(PAIR_START);
  for (let match = starts.exec(text); match !== null; match = starts.exec(text)) {
    const [, key = "", quote = ""] = match;
    let end = starts.lastIndex;
    while (end < text.length && text[end] !== quote) end += text[end] === "\\" ? 2 : 1;
    const values = fields.get(key) ?? [];
    values.push(unescaped(text.slice(starts.lastIndex, end)));
    fields.set(key, values);
    starts.lastIndex = end;
  }
  return Object.fromEntries(
    [...fields].map(([key, values]) => [key, values.length === 1 ? values[0] : values]),
  );
}

/** By hand: `replace` would call back for each escape, and a million would stall other streams. */
function unescaped(text: string): string {
  if (!text.includes("\\")) return text;
  const codes = new Uint16Array(text.length);
  let length = 0;
  for (let at = 0; at < text.length; at++) {
    let code = text.charCodeAt(at);
    if (code === BACKSLASH && at + 1 < text.length) {
      code = text.charCodeAt(++at);
      const digits = code === LETTER_U ? text.slice(at + 1, at + 5) : "";
      if (digits !== "" && /^[\da-f]{4}$/i.test(digits))
        [code, at] = [Number.parseInt(digits, 16), at + 4];
      else code = NAMED_ESCAPES.get(code) ?? code;
    }
    codes[length++] = code;
  }
  return Buffer.from(codes.buffer, 0, length * 2).toString("utf16le");
}
