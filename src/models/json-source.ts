import { isObject } from "../text/json.js";
import type { Json } from "./wire.js";

const origins = new WeakMap<object, object>();

/** A changed copy that `restringify` can trace to its original after it has moved in a list. */
export function derive(original: Json, changes: Json): Json {
  const copy = { ...original, ...changes };
  origins.set(copy, origins.get(original) ?? original);
  return copy;
}

/**
 * The JSON text of `after`, an edited copy of `before`, which was parsed from `source`. What the
 * two share keeps its very text. `JSON.stringify` would round big integers and reorder keys.
 */
export function restringify(source: string, before: unknown, after: unknown): string {
  if (before === after) return source;
  if (Array.isArray(before) && Array.isArray(after)) return restringifyList(source, before, after);
  if (!isObject(before) || !isObject(after)) return JSON.stringify(after);

  const members = new Map<string, string>();
  const children = childrenOf(source);
  for (let index = 0; index < children.length; index += 2) {
    members.set(JSON.parse(children[index] ?? ""), children[index + 1] ?? "");
  }
  const keys = [...new Set([...members.keys(), ...Object.keys(after)])];
  const written = keys
    .filter((key) => Object.hasOwn(after, key) && after[key] !== undefined)
    .map((key) => {
      const old = members.get(key);
      const value = old ? restringify(old, before[key], after[key]) : JSON.stringify(after[key]);
      return `${JSON.stringify(key)}:${value}`;
    });
  return `{${written.join(",")}}`;
}

function restringifyList(source: string, before: unknown[], after: unknown[]): string {
  const children = childrenOf(source);
  const places = new Map(before.map((item, index) => [item, index]));
  const written = after.map((item, index) => {
    const place = isObject(item) ? (places.get(origins.get(item) ?? item) ?? index) : index;
    const old = children[place];
    return old ? restringify(old, before[place], item) : JSON.stringify(item);
  });
  return `[${written.join(",")}]`;
}

/** The texts of a list's items, or of an object's keys and values in turn. */
function childrenOf(source: string): string[] {
  const children: string[] = [];
  const next = /[^\s,:]/g;
  next.lastIndex = source.search(/[[{]/) + 1;
  for (let at = next.exec(source); at && !"]}".includes(at[0]); at = next.exec(source)) {
    next.lastIndex = endOfValue(source, at.index);
    children.push(source.slice(at.index, next.lastIndex));
  }
  return children;
}

/** Where the JSON value that begins at `start` ends, or the text's end if it is never closed. */
export function endOfValue(text: string, start: number): number {
  const marks = /["[{]/.test(text.charAt(start)) ? /["[\]{}]/g : /(?=[\s,\]}])/g;
  marks.lastIndex = start;
  let depth = 0;
  for (let mark = marks.exec(text); mark !== null; mark = marks.exec(text)) {
    if (mark[0] === '"') marks.lastIndex = endOfString(text, mark.index);
    else if (mark[0] !== "") depth += "[{".includes(mark[0]) ? 1 : -1;
    if (depth === 0) return marks.lastIndex;
  }
  return text.length;
}

function endOfString(text: string, start: number): number {
  for (let at = text.indexOf('"', start + 1); at >= 0; at = text.indexOf('"', at + 1)) {
    let slashes = 0;
    while (text[at - 1 - slashes] === "\\") slashes += 1;
    if (slashes % 2 === 0) return at + 1;
  }
  return text.length;
}
