import type { ArrayNode, MemberNode, Node, ObjectNode, Token } from "@humanwhocodes/momoa";
import { endOf, isComment, type Json5File, startOf } from "./json5-file.js";

export type NewValue = string | boolean | string[] | { [key: string]: NewValue };

/** How a file is laid out, so that what is added looks like the rest. JSON stays JSON. */
interface Style {
  lineEnd: string;
  indent: string;
  quotesKeys: boolean;
  quote: string;
  trailingCommas: boolean;
}

const LINE_END = /\r\n|[\n\r\u2028\u2029]/;

/** Each function here returns the file's whole new text. */
export function replaceValue(file: Json5File, node: Node, value: NewValue): string {
  return splice(file.text, startOf(node), endOf(node), written(value, styleOf(file)));
}

export function addMember(file: Json5File, node: ObjectNode, key: string, value: NewValue): string {
  return append(file, node, (style, margin) => writtenMember(key, value, style, margin));
}

export function addItem(file: Json5File, node: ArrayNode, value: NewValue): string {
  return append(file, node, (style, margin) => written(value, style, margin));
}

/** Takes out the member and one comma. Comments stay, even those inside the member. */
export function removeMember(file: Json5File, member: MemberNode): string {
  const code = file.tokens.filter((token) => !isComment(token));
  const before = code.findLast((token) => endOf(token) <= startOf(member));
  const after = code.find((token) => startOf(token) >= endOf(member));
  const comma = [after, before].find((token) => token?.type === "Comma");
  return code
    .filter((token) => token === comma || isWithin(token, member))
    .reduceRight((text, token) => cut(text, startOf(token), endOf(token)), file.text);
}

function isWithin(token: Token, node: Node): boolean {
  return startOf(token) >= startOf(node) && endOf(token) <= endOf(node);
}

/** Cuts a token with the spaces that it leaves over, and its line if nothing else is on it. */
function cut(text: string, start: number, end: number): string {
  const head = text.slice(0, start);
  const tail = text.slice(end).replace(/^[ \t]+/, "");
  if (tail.startsWith("}")) return head + text.slice(end);
  if (!/^[\r\n]/.test(tail)) return head + tail;
  const bare = head.slice(0, head.trimEnd().length + lastBreakIn(head));
  return /[\r\n]$/.test(bare) ? bare + tail.replace(LINE_END, "") : bare + tail;
}

/** How much of the white space that ends a text lies before its last line. */
function lastBreakIn(text: string): number {
  return [...text.slice(text.trimEnd().length)].findLastIndex((one) => !" \t".includes(one)) + 1;
}

function append(
  file: Json5File,
  node: ObjectNode | ArrayNode,
  write: (style: Style, margin?: string) => string,
): string {
  const { text } = file;
  const style = styleOf(file);
  const last = (node.type === "Object" ? node.members : node.elements).at(-1);
  const inside = file.tokens.filter((token) => isWithin(token, node)).slice(0, -1);
  const hasComma = inside.findLast((token) => !isComment(token))?.type === "Comma";
  const at = endOf(inside.at(-1) ?? node);
  const gap = text.slice(at, endOf(node) - 1);
  const comma = (last ? hasComma : style.trailingCommas) ? "," : "";

  let added: string;
  if (LINE_END.test(gap) || (node === file.root && node.type === "Object" && !last)) {
    const outer = marginOf(text, node);
    const ownLine = last !== undefined && last.loc.start.line > node.loc.start.line;
    const margin = ownLine ? marginOf(text, last) : outer + style.indent;
    const close = LINE_END.test(gap) ? "" : style.lineEnd + outer;
    added = style.lineEnd + margin + write(style, margin) + comma + close;
  } else if (last) {
    added = ` ${write(style)}${comma}`;
  } else {
    added = node.type === "Object" ? ` ${write(style)}${gap ? "" : " "}` : write(style);
  }
  const longer = splice(text, at, at, added);
  return last && !hasComma ? splice(longer, endOf(last), endOf(last), ",") : longer;
}

/** With a margin, an object takes a line for each key. */
function written(value: NewValue, style: Style, margin?: string): string {
  if (typeof value === "boolean") return String(value);
  if (typeof value === "string") return quoted(value, style);
  if (Array.isArray(value)) return `[${value.map((item) => quoted(item, style)).join(", ")}]`;
  const inner = margin === undefined ? undefined : margin + style.indent;
  const members = Object.entries(value).map(([key, one]) => writtenMember(key, one, style, inner));
  if (inner === undefined) return `{ ${members.join(", ")} }`;
  const lines = members.map((member) => style.lineEnd + inner + member).join(",");
  return `{${lines}${style.trailingCommas ? "," : ""}${style.lineEnd}${margin}}`;
}

function writtenMember(key: string, value: NewValue, style: Style, margin?: string): string {
  const bare = !style.quotesKeys && /^[a-z]\w*$/i.test(key);
  return `${bare ? key : quoted(key, style)}: ${written(value, style, margin)}`;
}

function quoted(text: string, { quote }: Style): string {
  return /^[\w:]*$/.test(text) ? quote + text + quote : JSON.stringify(text);
}

function styleOf({ text, tokens, root }: Json5File): Style {
  const code = tokens.filter((token) => !isComment(token));
  const first = root.type === "Object" ? root.members[0] : undefined;
  const string = code.find(({ type }) => type === "String");
  return {
    lineEnd: /\r\n?|\n/.exec(text)?.[0] ?? "\n",
    indent: (first && marginOf(text, first)) || "  ",
    quotesKeys: !code.some(({ type }) => type === "Identifier"),
    quote: string ? text.charAt(startOf(string)) : '"',
    trailingCommas: code.some(
      ({ type }, at) => type === "Comma" && code[at + 1]?.type === "RBrace",
    ),
  };
}

/** The indentation of the line on which a node starts. */
function marginOf(text: string, node: Node): string {
  const start = startOf(node);
  const lineStart = Math.max(text.lastIndexOf("\n", start), text.lastIndexOf("\r", start)) + 1;
  return /^[ \t]*/.exec(text.slice(lineStart, start))?.[0] ?? "";
}

function splice(text: string, start: number, end: number, middle: string): string {
  return text.slice(0, start) + middle + text.slice(end);
}
