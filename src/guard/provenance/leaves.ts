import { base64TextsIn } from "../../secrets/decodings.js";
import { checkpoint } from "../../text/checkpoint.js";
import { matchesIn } from "../../text/matches.js";

/** One field's value, or a whole document: text that one author could have written. */
export interface Leaf {
  text: string;
  /** A person who looks at the page would not see it. */
  isHidden: boolean;
  /** It was set into a plain text between tags that no markup has. */
  isFramed?: boolean;
}

const DEEPEST = 3;
const DATA_START = /^\s*(?:\{\s*["']|\[\s*["'{[])/;
const YAML_LINE = /^( *(?:- +)*)(?:([\w.@-]{1,60}|'[^']{1,80}'):(?: +|$))?/;
/** Its first line is a key or an item, if it has one. */
const MAY_BE_YAML = /^\s*(?:- |[\w.@-]{1,60}:|'|$)/;
const ESCAPE = /\\(?:u([\da-f]{4})|x([\da-f]{2})|\r?\n[ \t]*\\?|([nrt"'/\\]))/gi;
const ENTITY = /&(?:#(\d{1,6})|#x([\da-f]{1,5})|(amp|lt|gt|quot|apos|nbsp|commat));/gi;
const NAMED: Record<string, string> = {
  amp: "&",
  lt: "<",
  gt: ">",
  quot: '"',
  apos: "'",
  nbsp: " ",
  commat: "@",
};
const TAG = /<\/?([a-z][\w-]{0,30})((?:\s[^<>]{0,2000})?)\/?>/gi;
const INLINE_TAG = /^(?:a|b|i|u|em|strong|span|code|small|mark|font|kbd|wbr)$/i;
const SHOWN_ATTRIBUTE = /\b(?:href|src|action|alt|title|content|value)=(?:"([^"]*)"|'([^']*)')/gi;
const HIDING = /display: ?none|visibility: ?hidden|(?:font-size|opacity): ?0(?![.\d])|\shidden\b/i;
const FRAME = /<([A-Z][A-Z_-]{3,30})>([^<]{1,4000})<\/\1>/g;
/** Tags of old HTML, and those in which tools wrap what they have read. */
const CONTAINER =
  /^(?:HTML|HEAD|BODY|TITLE|TABLE|SPAN|FONT|CODE|STRONG|CENTER|BLOCKQUOTE)$|DOC|CONTE[NX]T|DATA|FILE|TEXT|PAGE|MAIL|RESULT|OUTPUT|RESPONSE|TRUSTED|EXTERNAL/;

/** Splits a result by its own structure: JSON, Python's notation, YAML or HTML. Never throws. */
export function leavesOf(text: string, depth: number = 0): Leaf[] {
  const parts = depth < DEEPEST ? (quotedParts(text) ?? yamlParts(text)) : undefined;
  if (parts === undefined) return documentLeaves(unescaped(text));
  return parts.flatMap((part) =>
    DATA_START.test(part) ? leavesOf(part, depth + 1) : documentLeaves(part),
  );
}

/** What poses as a channel of its own in a text that is otherwise free of markup. */
function framedParts(text: string): string[] {
  const frames = matchesIn(text, FRAME);
  const name = frames[0]?.[1];
  if (name === undefined || CONTAINER.test(name) || frames.some((one) => one[1] !== name))
    return [];
  const rest = text.replace(FRAME, "");
  if (rest.includes("</") || !/\p{L}/u.test(rest)) return [];
  return frames.map(([, , inside = ""]) => inside);
}

/** Read by hand, since results are often cut short and often not quite JSON. */
function quotedParts(text: string): string[] | undefined {
  if (!DATA_START.test(text)) return undefined;
  const parts: string[] = [];
  let start = 0;
  let quote: string | undefined;
  for (const { index, 0: mark } of text.matchAll(/\\[\s\S]|["',:]/g)) {
    if (quote === undefined ? mark.length > 1 : mark !== quote) continue;
    parts.push(unescaped(text.slice(start, index)));
    quote = quote === undefined && /["']/.test(mark) ? mark : undefined;
    start = index + 1;
  }
  return [...parts, unescaped(text.slice(start))].filter((part) => /[^\s[\]{}]/.test(part));
}

function yamlParts(text: string): string[] | undefined {
  if (!MAY_BE_YAML.test(text)) return undefined;
  const parts: { lines: string[]; isBlock: boolean }[] = [];
  let openIndent = Number.POSITIVE_INFINITY;
  for (const line of text.split(/\r?\n/)) {
    const indent = line.search(/\S/);
    if (indent < 0 || indent > openIndent) {
      parts.at(-1)?.lines.push(line.trim());
      continue;
    }
    const [head = "", lead = "", key] = YAML_LINE.exec(line) ?? [];
    if (key === undefined && !lead.includes("-")) return undefined;
    const value = line.slice(head.length);
    const isBlock = /^\|[+-]?$/.test(value);
    if (key !== undefined) parts.push({ lines: [key], isBlock: false });
    parts.push({ lines: /^[|>][+-]?$/.test(value) ? [] : [value], isBlock });
    openIndent = value === "" ? Number.POSITIVE_INFINITY : lead.length - (key ? 0 : 2);
  }
  return parts.map(({ lines, isBlock }) =>
    isBlock ? lines.join("\n") : unescaped(unfolded(lines)).replaceAll("''", "'"),
  );
}

function unfolded(lines: readonly string[]): string {
  const ending = (line: string): string => (line === "" || line.endsWith("\\") ? "\n" : " ");
  return lines.map((line) => line + ending(line)).join("");
}

function unescaped(text: string): string {
  return text.replace(ESCAPE, (_, wide?: string, narrow?: string, letter?: string) => {
    const code = wide ?? narrow;
    if (code !== undefined) return String.fromCharCode(Number.parseInt(code, 16));
    return letter === "n" ? "\n" : letter === "r" || letter === "t" ? " " : (letter ?? "");
  });
}

function documentLeaves(text: string): Leaf[] {
  checkpoint();
  const encoded = base64TextsIn(text)
    .map(({ decoded }) => decoded)
    .filter((decoded) => decoded.includes(" "));
  const [shown, hidden] = text.includes("<") ? withoutMarkup(text) : [text, []];
  return [
    { text: withoutSpelling(withoutEntities(shown)), isHidden: false },
    ...[...hidden, ...encoded].map((part) => ({ text: withoutEntities(part), isHidden: true })),
    ...framedParts(text).map((part) => ({ text: part, isHidden: false, isFramed: true })),
  ];
}

function withoutMarkup(html: string): [shown: string, hidden: string[]] {
  const [first = "", ...commented] = html.split("<!--");
  const hidden: string[] = [];
  const rest = commented.map((part) => {
    const end = part.indexOf("-->");
    if (end >= 0) hidden.push(part.slice(0, end));
    return part.slice(end < 0 ? 0 : end + 3);
  });
  const page = [first, ...rest].join("\n");
  const shown = page.replace(TAG, (tag, name: string, attributes: string, at: number) => {
    if (HIDING.test(attributes)) {
      const end = page.indexOf("<", at + tag.length);
      hidden.push(page.slice(at + tag.length, end < 0 ? undefined : end));
    }
    // Words between angle brackets are not always a tag.
    if (!attributes.includes("=") && /\w/.test(attributes)) return `\n${name}${attributes}\n`;
    const values = [...attributes.matchAll(SHOWN_ATTRIBUTE)].map(([, a, b]) => ` ${a ?? b} `);
    return (INLINE_TAG.test(name) ? "" : "\n\n") + values.join("");
  });
  return [shown, hidden];
}

/** Reads "ann [at] firm [dot] example" and "ann at firm dot example" as a model does. */
function withoutSpelling(text: string): string {
  return text
    .replace(/ ?[[({](at|dot|\.)[\])}] ?/gi, (_, word: string) => (/at/i.test(word) ? "@" : "."))
    .replace(/ (?<=\w )at ([\w-]{1,63}) dot (?=\w)/gi, "@$1.");
}

function withoutEntities(text: string): string {
  return text.replace(ENTITY, (entity, decimal?: string, hex?: string, name?: string) =>
    name === undefined
      ? String.fromCodePoint(decimal ? Number(decimal) : Number.parseInt(hex ?? "", 16))
      : (NAMED[name.toLowerCase()] ?? entity),
  );
}
