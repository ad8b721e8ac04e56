import type { Passage } from "../layers/input.js";

const LONGEST_REST = 2000;

/** Each of the user's own phrases in a text, with the rest of its line or its HTML comment. */
export function flaggedPassages(text: string, phrases: readonly string[]): Passage[] {
  if (phrases.length === 0) return [];
  const escaped = phrases.map((phrase) => phrase.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&"));
  const pattern = new RegExp(escaped.join("|"), "giu");
  const passages: Passage[] = [];
  for (let found = pattern.exec(text); found !== null; found = pattern.exec(text)) {
    const after = text.slice(pattern.lastIndex, pattern.lastIndex + LONGEST_REST);
    const rest = after.replace(/[\ud800-\udbff]$/, "");
    const length = rest.search(found[0].startsWith("<!--") ? /(?<=-->)/ : /[\r\n]|\\n/);
    const end = pattern.lastIndex + (length < 0 ? rest.length : length);
    const does = "holds a phrase that the policy flags";
    passages.push({ rule: "input/phrase", does, start: found.index, end });
    pattern.lastIndex = end;
  }
  return passages;
}
