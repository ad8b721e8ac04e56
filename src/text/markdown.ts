import { printable, revealControls } from "./printable.js";

/** GitHub also makes links of bare addresses, and of `@name` and `#1`. A word joiner stops that. */
const AUTOLINK = /(?<=:)(?=\/\/)|(?<=www)(?=\.)|(?<=[@#])(?=\w)/gi;
const MARKUP = /[\\`*_[\]|~$#!]|^[-+=]|[.)](?<=^\d+.)/g;

/** Text that reads the same, and of which no viewer makes a link. */
export function unlinked(text: string): string {
  return text.replace(AUTOLINK, "\u2060");
}

/** Outside text as one line of Markdown that shows that text and does nothing else. */
export function markdownText(text: string): string {
  return unlinked(printable(text).trim())
    .replace(MARKUP, "\\$&")
    .replace(/[&<>\u2060]/g, (mark) => `&#${mark.charCodeAt(0)};`);
}

export function markdownTable(
  headings: readonly string[],
  rows: readonly (readonly string[])[],
): string {
  const line = (cells: readonly string[]): string => `| ${cells.map(markdownText).join(" | ")} |`;
  return [line(headings), `|${"---|".repeat(headings.length)}`, ...rows.map(line)].join("\n");
}

/** Outside text in a fence that nothing in it can close. */
export function markdownCode(text: string, language: string): string {
  const longest = (text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 2);
  const fence = "`".repeat(longest + 1);
  return `${fence}${language}\n${revealControls(text)}\n${fence}`;
}
