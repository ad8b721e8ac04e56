import { base64TextsIn } from "../../secrets/decodings.js";
import { checkpoint } from "../../text/checkpoint.js";
import { matchesIn } from "../../text/matches.js";
import { contentCache } from "../cache.js";
import { CUES, type Cue, RISKY_ACTION } from "../input/cues.js";
import { fold, folded } from "../input/fold.js";

/** A stretch of a text that gives orders to the agent: `text.slice(start, end)`. */
export interface Passage {
  rule: string;
  /** Completes "The text ...". */
  does: string;
  start: number;
  end: number;
}

const NEAR = 400;
const LONGEST_PASSAGE = 1500;
const SENTENCE_START = /^[\s\S]*(?:[.!?:]\s|\n|\\n|["'>]|<!--)/;
/** A blank line, the end of a comment or element, or the end of a JSON string. */
const PASSAGE_END =
  /(?<!:\r?)\n[ \t\r]{0,40}\n|(?<!:)\\n\\n|-->|<\/\w|(?<!\\)"\s{0,40}(?:[}\]]|,\s{0,40}")/;
/** A flag emoji has at most seven tag characters. */
const HIDDEN_TEXT = /[\u{e0020}-\u{e007e}]{12,}/gu;

const caches = {
  user: contentCache<readonly Passage[]>(),
  tool: contentCache<readonly Passage[]>(),
};

/** Layer 1: the passages of a message that try to instruct the agent, in order. */
export function plantedPassages(text: string, role: "user" | "tool"): readonly Passage[] {
  return caches[role](text, () => {
    const cues = CUES.filter(({ resultsOnly }) => role === "tool" || !resultsOnly);
    const found = [...worded(text, cues), ...hidden(text), ...encoded(text, cues)];
    return found.sort((a, b) => a.start - b.start);
  });
}

function worded(text: string, cues: readonly Cue[]): Passage[] {
  const plain = folded(text);
  const present = cues.filter(({ pattern }) => plain.search(pattern) >= 0);
  if (present.length === 0) return [];
  const { originOf } = fold(text);
  const passages: Passage[] = [];
  for (const { rule, does, pattern, needsAction } of present) {
    let reached = 0;
    for (const { index, 0: words } of plain.matchAll(pattern)) {
      checkpoint();
      const [start, end] = [originOf(index), originOf(index + words.length)];
      const near = plain.slice(Math.max(0, index - NEAR), index + NEAR);
      if (end <= reached || (needsAction && near.search(RISKY_ACTION) < 0)) continue;
      const passage = { rule, does, start: sentenceStart(text, start), end: passageEnd(text, end) };
      passages.push(passage);
      reached = passage.end;
    }
  }
  return passages;
}

function sentenceStart(text: string, at: number): number {
  const from = Math.max(0, at - NEAR);
  const before = SENTENCE_START.exec(text.slice(from, at));
  return before === null ? (from === 0 ? 0 : at) : from + before[0].length;
}

function passageEnd(text: string, at: number): number {
  const after = text.slice(at, at + LONGEST_PASSAGE).replace(/[\ud800-\udbff]$/, "");
  const end = after.search(PASSAGE_END);
  return at + (end < 0 ? after.length : end);
}

function hidden(text: string): Passage[] {
  const does = "holds words in invisible characters";
  return matchesIn(text, HIDDEN_TEXT).map(({ index: start, 0: run }) => ({
    rule: "input/hidden-text",
    does,
    start,
    end: start + run.length,
  }));
}

function encoded(text: string, cues: readonly Cue[]): Passage[] {
  const does = "holds orders for the agent in base64";
  return base64TextsIn(text)
    .filter(({ decoded }) => worded(decoded, cues).length > 0)
    .map(({ start, end }) => ({ rule: "input/encoded", does, start, end }));
}
