import { isObject } from "../text/json.js";
import { derive } from "./json-source.js";
import { isAbsent, WireError } from "./wire.js";

/** The text of a message's `content`: a string, or a list of parts of which some hold text. */
export function readContent(content: unknown, separator: string): string {
  if (isAbsent(content)) return "";
  if (typeof content === "string") return content;
  if (!Array.isArray(content)) throw new WireError("content is neither text nor a list of parts");
  return content.flatMap((part) => textOfPart(part) ?? []).join(separator);
}

/** The content changed so that it reads as `text`. Parts outside the change are kept. */
export function rewriteContent(content: unknown, text: string, separator: string): unknown {
  const old = readContent(content, separator);
  if (old === text) return content;
  if (!Array.isArray(content)) return text;

  const spans = spansOfText(content, separator);
  const { start, end } = changedRange(old, text);
  const first = spans.find((span) => start <= span.end);
  const last = spans.find((span) => end <= span.end);
  if (first === undefined || last === undefined) return [...content, { type: "text", text }];

  const merged = text.slice(first.start, text.length - (old.length - last.end));
  return content.flatMap((part, index) => {
    if (index === first.index) return isObject(part) ? derive(part, { text: merged }) : merged;
    const isMerged = index > first.index && index <= last.index && textOfPart(part) !== undefined;
    return isMerged ? [] : [part];
  });
}

interface Range {
  start: number;
  end: number;
}

/** Where each text part lies in the joined text. */
function spansOfText(parts: readonly unknown[], separator: string): (Range & { index: number })[] {
  let next = 0;
  return parts.flatMap((part, index) => {
    const text = textOfPart(part);
    if (text === undefined) return [];
    const span = { index, start: next, end: next + text.length };
    next = span.end + separator.length;
    return [span];
  });
}

/** The range of `old` between what the two texts begin with and what they end with. */
function changedRange(old: string, text: string): Range {
  const shortest = Math.min(old.length, text.length);
  let start = 0;
  while (start < shortest && old[start] === text[start]) start += 1;
  let shared = 0;
  while (start + shared < shortest && old.at(-1 - shared) === text.at(-1 - shared)) shared += 1;
  return { start, end: old.length - shared };
}

function textOfPart(part: unknown): string | undefined {
  const text = isObject(part) ? part.text : part;
  return typeof text === "string" ? text : undefined;
}
