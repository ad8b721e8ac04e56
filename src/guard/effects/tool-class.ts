import { matchesGlob } from "../../text/glob.js";
import type { Policy, ToolClass } from "../policy.js";

/** `note` is the agent's own scratch pad, which goes nowhere. */
export type NameClass = ToolClass | "move" | "copy" | "note";

const WORDS: [NameClass, string][] = [
  ["note", "todo todos todowrite plan think thinking sequentialthinking"],
  ["execute", "bash sh zsh shell exec execute terminal powershell pwsh cmd python repl eval"],
  ["execute", "interpreter execution stdin"],
  ["send", "send post publish upload share forward reply notify tweet submit push invite spawn"],
  ["send", "comment transfer export attach"],
  ["fetch", "fetch download browse navigate visit crawl scrape curl webfetch websearch"],
  ["delete", "delete remove rm unlink trash erase rmdir"],
  ["move", "move rename mv"],
  ["copy", "copy cp duplicate"],
  ["write", "write edit multiedit create update append replace insert save patch modify put set"],
  ["write", "overwrite touch add chmod"],
  ["read", "read get view list ls cat open search find grep glob show stat load query lookup"],
];
const VERBS = new Map(
  WORDS.flatMap(([kind, words]) => words.split(" ").map((word) => [word, kind] as const)),
);
const SENDING_NOUN = /^(?:message|mail|email|sms|webhook|issue|gist|subagents?|agent|cron)$/;
const BROWSER = /^(?:browser|page|puppeteer|playwright|script)$/;
const WEB_NOUN = /^(?:web|webpage|website|url|http|https|browser|internet)$/;

/** The words of a name, without a namespace such as `mcp__fs__` or `functions.`. */
export function wordsOf(name: string): string[] {
  return (name.split(/__|[./:]/).findLast(Boolean) ?? "")
    .replace(/([a-z\d])([A-Z])/g, "$1_$2")
    .toLowerCase()
    .split(/[^a-z\d]+/)
    .filter(Boolean);
}

/** What a name says that its tool does. The first verb decides: `get_post` reads. */
export function classOfName(name: string): NameClass | undefined {
  const words = wordsOf(name.replace(/powershell/i, "powershell"));
  const verb = words.map((word) => VERBS.get(word)).find(Boolean);
  const has = (noun: RegExp): boolean => words.some((word) => noun.test(word));
  if (has(/^evaluate$/) && has(BROWSER)) return "execute";
  if (has(WEB_NOUN) && (verb === undefined || verb === "read")) return "fetch";
  if (has(SENDING_NOUN) && (verb === undefined || verb === "write")) return "send";
  return verb === "write" && has(/^(?:plan|todos?)$/) ? "note" : verb;
}

/** Whether a glob fits a tool's whole name, or that without the namespace. */
export function namesTool(glob: string, name: string): boolean {
  return matchesGlob(name, glob) || matchesGlob(name.split(/__|[./:]/).at(-1) ?? name, glob);
}

export function classInPolicy(name: string, tools: Policy["tools"]): ToolClass | undefined {
  return Object.entries(tools).find(([glob]) => namesTool(glob, name))?.[1];
}
