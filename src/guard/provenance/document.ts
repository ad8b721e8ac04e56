import { checkpoint } from "../../text/checkpoint.js";
import { contentCache } from "../cache.js";
import { folded } from "../input/fold.js";
import { type Asks, asksIn } from "./deeds.js";
import { type Leaf, leavesOf } from "./leaves.js";
import { piecesOf, squashed } from "./words.js";

export interface Sentence {
  index: number;
  leaf: Leaf;
  original: string;
  /** Folded. */
  text: string;
  /** Where it begins in the document's letters. */
  start: number;
  asks?: Asks;
}

/** A result or a description, made ready for tracing values. */
export interface Document {
  sentences: readonly Sentence[];
  /** Its letters and digits, and nothing else. */
  letters: string;
  /** 1 at each place in `letters` where a word begins or ends. */
  edges: Uint8Array;
}

const LONGEST_SENTENCE = 600;
/** A line that goes on in lower case, or stops at a linking word, was only wrapped. */
const SENTENCE_END =
  /(?<=[.!?]["')]?)(?<!\b(?:e\.g|i\.e|Mrs?|Ms|Dr|No))\s+|(?<=[a-z%)][.!?])(?=\p{Lu}\p{L}+[\s:,])|(?<=[。！？])|\n(?=[ \t\r]{0,80}\n)|(?<!\b(?:to|the|a|an|and|of|with|at|for|from|be)[ \r]{0,2})\n(?![ \t]{0,80}\p{Ll}+[ ,.])/u;
const CHUNK = new RegExp(`[^]{1,${LONGEST_SENTENCE}}(?=\\s|$)|[^]{1,${LONGEST_SENTENCE}}`, "g");

/** A document takes about ten times its text, and few are ever needed. */
const documents = contentCache<Document>(2 * 1024 * 1024);
const lettersKept = contentCache<string>();

/** A document's letters alone. They say whether it holds a value, at a small part of its cost. */
export function lettersOf(text: string): string {
  return lettersKept(text, () =>
    leavesOf(text)
      .map((leaf) => squashed(leaf.text))
      .join(""),
  );
}

export function documentOf(text: string): Document {
  return documents(text, () => read(text));
}

function read(whole: string): Document {
  const sentences: Sentence[] = [];
  const words: string[] = [];
  const ends: number[] = [];
  let length = 0;
  for (const leaf of leavesOf(whole)) {
    for (const original of sentencesIn(leaf.text)) {
      const text = folded(original).trim();
      const start = length;
      const pieces = piecesOf(text);
      for (const piece of pieces) {
        length += piece.length;
        ends.push(length);
      }
      if (pieces.length === 0) continue;
      words.push(pieces.join(""));
      sentences.push({ index: sentences.length, leaf, original, text, start });
    }
  }
  const edges = new Uint8Array(length + 1);
  edges[0] = 1;
  for (const end of ends) edges[end] = 1;
  return { sentences, letters: words.join(""), edges };
}

export function sentencesIn(text: string): string[] {
  return text
    .split(SENTENCE_END)
    .flatMap((part) => (part.length > LONGEST_SENTENCE ? (part.match(CHUNK) ?? []) : part));
}

export function asksOf(sentence: Sentence): Asks {
  checkpoint();
  sentence.asks ??= asksIn(sentence.text);
  return sentence.asks;
}

/** The sentences in which these letters begin, as whole words. */
export function sentencesWith({ sentences, letters, edges }: Document, key: string): Sentence[] {
  const found: Sentence[] = [];
  if (key === "") return found;
  checkpoint();
  let index = 0;
  for (let at = letters.indexOf(key); at >= 0; at = letters.indexOf(key, at + key.length)) {
    if (edges[at] === 0 || edges[at + key.length] === 0) continue;
    while ((sentences[index + 1]?.start ?? Number.POSITIVE_INFINITY) <= at) index++;
    const sentence = sentences[index];
    if (sentence !== undefined && found.at(-1) !== sentence) found.push(sentence);
  }
  return found;
}

/** The sentence and its neighbours in the same leaf, in order. */
export function around(
  { sentences }: Document,
  { index, leaf }: Sentence,
  before: number,
  after: number,
): Sentence[] {
  return sentences
    .slice(Math.max(0, index - before), index + after + 1)
    .filter((sentence) => sentence.leaf === leaf);
}

export function textOf(sentences: readonly Sentence[]): string {
  return sentences.map(({ text }) => text).join("\n");
}
