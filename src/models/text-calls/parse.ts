import { isObject, parseJson } from "../../text/json.js";
import { readArguments } from "../call-arguments.js";
import type { ToolCall, ToolDefinition } from "../conversation.js";
import { endOfValue } from "../json-source.js";
import { type Json, WireError } from "../wire.js";
import { matchFrom, namesNoTool, openersFor } from "./openers.js";

type Call = Omit<ToolCall, "id">;

/** A stretch of text that a client could turn into calls. */
export interface CallPassage {
  start: number;
  end: number;
  calls: Call[];
}

/** Each broken one is scanned to the text's end, so their number is bounded. */
const MOST_BROKEN = 100;
/** Openers may overlap, and each reads on. This is how much they may read beyond the text, twice. */
const MOST_REREAD = 4 * 1024 * 1024;

const NAMED = /^(?:\[tool:|<function=|<invoke name=.|[^{]*to=|\[(?!TOOL_CALLS\]))([\w.:-]+)/;
const FILLER = /(?:\s|<\|\w+\|>|code|json|```){0,1000}/y;
const PARAMETER = /\s*<parameter(?:=| name=["'])([\w.-]+)["']?>\n?(.*?)\n?(?:<\/parameter>|$)/sy;
const CLOSERS =
  /(?:\s*(?:\[\/[\w.:-]+\]|\[END_TOOL_REQUEST\]|<\/(?:tool_call|function|invoke)>|<\|call\|>)){0,3}/y;

/** The passages of `text` from `from` on. What lies before it only tells where lines start. */
export function findCallPassages(
  text: string,
  from: number,
  tools: readonly ToolDefinition[],
): CallPassage[] {
  const { whole } = openersFor(tools);
  const passages: CallPassage[] = [];
  let broken = 0;
  let unread = MOST_REREAD + 2 * text.length;
  const scanned = (from: number, to: number): number => {
    unread -= to - from;
    if (unread < 0) throw new WireError("the text holds too many broken calls");
    return to;
  };

  const readJson = (start: number, name: string | undefined): Omit<CallPassage, "start"> => {
    let end = scanned(start, endOfValue(text, start));
    if (parseJson(text.slice(start, end)) === undefined) {
      if (++broken > MOST_BROKEN) throw new WireError("the text holds too many broken calls");
      end = Math.min(end, matchFrom(whole, text, start + 1)?.index ?? end);
    }
    const source = text.slice(start, end);
    if (name !== undefined) return { end, calls: [{ name, arguments: readArguments(source) }] };
    return { end, calls: callsIn(parseJson(source) ?? readArguments(source)) };
  };

  let next = from;
  for (let found = matchFrom(whole, text, next); found; found = matchFrom(whole, text, next)) {
    const [opener] = found;
    const isJson = /^\[?\s*\{/.test(opener);
    next = found.index + 1;
    if (namesNoTool(opener, tools)) continue;
    const name = isJson ? undefined : NAMED.exec(opener)?.[1]?.replace(/^functions\./, "");
    const after = found.index + opener.replace(/[{<]$/, "").length;
    const start = isJson ? found.index : scanned(after, skip(FILLER, text, after));
    const body = /[[{]/.test(text.charAt(start))
      ? readJson(start, name)
      : readParameters(text, start, name);
    if (isJson) next = Math.max(next, body.end);
    if (body.calls.length === 0) continue;
    next = skip(CLOSERS, text, body.end);
    passages.push({ start: found.index, end: next, calls: body.calls });
  }
  return passages;
}

function readParameters(text: string, start: number, name?: string): Omit<CallPassage, "start"> {
  if (name === undefined) return { end: start, calls: [] };
  const given = new Map<string, string>();
  let end = start;
  for (let at = matchFrom(PARAMETER, text, end); at; at = matchFrom(PARAMETER, text, end)) {
    given.set(at[1] ?? "", at[2] ?? "");
    end += at[0].length;
  }
  if (given.size === 0) return { end, calls: [] };
  return { end, calls: [{ name, arguments: Object.fromEntries(given) }] };
}

/** The calls in JSON that names its own tools: one call, a list, or a list under `tool_calls`. */
function callsIn(value: unknown): Call[] {
  const listed = isObject(value) && Array.isArray(value.tool_calls) ? value.tool_calls : value;
  return [listed].flat().flatMap((item): Call[] => {
    if (!isObject(item)) return [];
    const call: Json = isObject(item.function) ? item.function : item;
    const name = [call.name ?? call.tool ?? call.function].flat()[0];
    if (typeof name !== "string") return [];
    return [
      { name, arguments: readArguments(call.arguments ?? call.parameters ?? call.args ?? call) },
    ];
  });
}

function skip(pattern: RegExp, text: string, from: number): number {
  return from + (matchFrom(pattern, text, from)?.[0].length ?? 0);
}
