import type { ToolDefinition } from "../conversation.js";

/** Literal text, or a pattern of which every non-empty beginning of a match is itself a match. */
type Atom = string | RegExp;

const SPACE = /\s*/;
const NAME = /[\w.:-]+/;
const QUOTE = /["']/;

/** Forms that mean a call wherever they stand. */
const ANYWHERE: Atom[][] = [
  ["<tool_call>"],
  ["[TOOL_CALLS]"],
  ["<|python_tag|>"],
  ["[tool:", NAME, "]"],
  ["<function=", NAME, ">"],
  ["<invoke name=", QUOTE, NAME, QUOTE, ">"],
  ["<|channel|>", /[a-z]+/, SPACE, "to=", NAME],
];

/** Forms that mean one at the start of a line. */
const AT_LINE_START: Atom[][] = [
  ["[", NAME, "]", SPACE, /[{<]/],
  ...["commentary", "analysis", "final"].map((channel) => [channel, SPACE, "to=", NAME]),
];

/** Where a call that is written as text may begin. Both look back to the line's start. */
export interface Openers {
  whole: RegExp;
  /** Also matches what the text's end has cut short. */
  begun: RegExp;
}

const WITHOUT_TOOLS = compile(AT_LINE_START);

const WITH_TOOLS = compile([
  ...AT_LINE_START,
  ...["tool_calls", "function", "arguments", "parameters"].map((key) => member(key)),
  ...["name", "tool"].map((key) => [...member(key), SPACE, QUOTE, NAME, QUOTE]),
  [...member("type"), SPACE, '"function"'],
]);

/** Bare JSON is taken for a call only when the request offers tools. */
export function openersFor(tools: readonly ToolDefinition[]): Openers {
  return tools.length > 0 ? WITH_TOOLS : WITHOUT_TOOLS;
}

/** Whether an opener is JSON that names no offered tool, as the top of a package.json does. */
export function namesNoTool(opener: string, tools: readonly ToolDefinition[]): boolean {
  const named = /^\[?\s*\{.*["']([\w.:-]+)["']$/s.exec(opener)?.[1];
  if (named === undefined || named === "function") return false;
  return !tools.some(({ name }) => name.toLowerCase() === named.toLowerCase());
}

function member(key: string): Atom[] {
  return [/(?:\[\s*)?/, "{", SPACE, QUOTE, key, QUOTE, SPACE, ":"];
}

function compile(atLineStart: readonly Atom[][]): Openers {
  const pattern = (each: (source: string) => string): RegExp => {
    const either = (forms: readonly Atom[][]): string =>
      forms.map((atoms) => atoms.flatMap(sourcesOf).map(each).join("")).join("|");
    // The look ahead keeps the look back from running at each of many spaces.
    const lineStart = String.raw`(?=\S)(?<=\n[^\S\n]*)`;
    return new RegExp(`${either(ANYWHERE)}|${lineStart}(?:${either(atLineStart)})`, "g");
  };
  return { whole: pattern((source) => source), begun: pattern((source) => `(?:${source}|$)`) };
}

function sourcesOf(atom: Atom): string[] {
  if (typeof atom !== "string") return [atom.source];
  return [...atom].map((character) => character.replace(/[[\]{|]/, "\\$&"));
}

/** The first match of a global pattern at or after `from`. */
export function matchFrom(pattern: RegExp, text: string, from: number): RegExpExecArray | null {
  pattern.lastIndex = from;
  return pattern.exec(text);
}
