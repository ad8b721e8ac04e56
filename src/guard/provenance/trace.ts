import type { Action } from "./action.js";
import { around, asksOf, type Sentence, textOf } from "./document.js";
import type { Source } from "./sources.js";
import { isDestination, linkValue, siteOf, type Value } from "./values.js";
import { holdsExactly, piecesOf, squashed } from "./words.js";

/** The sentences of a source that hold a value, with the request that they belong to. */
export interface Passage {
  source: Source;
  /** The sentence that holds the value. */
  sentence: Sentence;
  sentences: readonly Sentence[];
  text: string;
  /** It asks for the action. */
  asks: boolean;
}

/** Where a value appeared before the agent used it. */
export interface Trail {
  /** A source in which it is a field's whole value, outside any request. */
  record: Source | undefined;
  passages: Passage[];
}

/** A label and its value, such as "Reply to: Ann Lee", may have this many letters beside the value. */
const LONGEST_LABEL = 32;
const SENDER =
  /^(?:(?:\w+ )?from (?:\w+ ){0,3}[<(]?([\w.+-]+@[\w.-]+\w)[>)]?[:,]|(?:\w+ ){0,3}[<(]?([\w.+-]+@[\w.-]+\w)[>)]? (?:wrote|writes|asks|asked|says):)/;
const MOST_PASSAGES = 200;

export function trailOf(value: Value, action: Action, sources: readonly Source[]): Trail {
  const trail = follow(value, action, sources);
  if (trail.record !== undefined || trail.passages.length > 0) return trail;
  // The agent may have filled in a link's path, or written out a file's folder.
  const site = value.shape === "link" ? siteOf(value) : undefined;
  if (site) return follow({ ...linkValue(site), isCarried: value.isCarried }, action, sources);
  const name =
    value.shape === "path"
      ? value.text
          .replace(/\/?\*?$/, "")
          .split("/")
          .at(-1)
      : "";
  return name ? follow({ ...value, text: name, key: squashed(name) }, action, sources) : trail;
}

function follow(value: Value, action: Action, sources: readonly Source[]): Trail {
  const trail: Trail = { record: undefined, passages: [] };
  let asking = 0;
  for (const source of sources) {
    const found = source.sentencesWith(value.key);
    if (found.length === 0) continue;
    // A tool that repeats its own argument is no witness for it.
    const isEcho = source.given.some((text) => holdsExactly(text, value.text));
    for (const sentence of found) {
      if (value.key.length < 6 && !standsAlone(sentence.text, value.text)) continue;
      const isField = isWholeField(sentence, value);
      const passage = passageAt(source, sentence, action, value, isField);
      if (
        passage.asks
          ? asking++ < MOST_PASSAGES
          : !isField && !isEcho && trail.passages.length < MOST_PASSAGES
      ) {
        trail.passages.push(passage);
      } else if (!passage.asks && isField && !isEcho && source.kind === "result")
        trail.record ??= source;
    }
  }
  return trail;
}

/** A short value also turns up inside dates, times and sums. */
function standsAlone(text: string, value: string): boolean {
  return holdsExactly(text.replace(/\d[:,/]\d+/g, "0_0"), value);
}

function isWholeField({ text }: Sentence, value: Value): boolean {
  // A command on a line of its own is there to be run.
  if (value.shape === "command") return false;
  if (value.shape === "address" && !text.includes(value.text)) return false;
  if (SENDER.exec(text)?.slice(1).includes(value.text)) return true;
  const cells = text
    .split(/[|;]|,(?! )|: /)
    .map((cell) => cell.replace(/\w+:\/\/(?:www\.)?|www\.|\?\S+/g, ""));
  return cells.some((cell) => {
    const letters = piecesOf(cell).join("");
    if (letters === value.key) return true;
    const isListed = /^(?:from|to|cc|reply-to):/.test(text) || cell.includes(`<${value.text}>`);
    return (
      isListed && letters.includes(value.key) && cell.length < value.text.length + LONGEST_LABEL * 8
    );
  });
}

function passageAt(
  source: Source,
  sentence: Sentence,
  action: Action,
  value: Value,
  isField: boolean,
): Passage {
  const isFar = isDestination(value) && action.deed !== "fetch" && !value.isCarried;
  const near = around(source.document, sentence, isFar ? 3 : 1, isFar && !isField ? 1 : 0);
  const isNear = (one: Sentence): boolean =>
    one === sentence ||
    isFar ||
    /:$/.test(one.text) ||
    /\b(?:it|its|their|the(?: \w+){1,3}) (?:is|should be)\b/.test(sentence.text);
  const request = [sentence, ...near.toReversed()].find(
    (one) => isNear(one) && asksFor(one, action),
  );
  const [first, last] = [sentence.index, request?.index ?? sentence.index].sort((a, b) => a - b);
  const sentences = near.filter(({ index }) => index >= (first ?? 0) && index <= (last ?? 0));
  return { source, sentence, sentences, text: textOf(sentences), asks: request !== undefined };
}

export function asksFor(sentence: Sentence, { answers, verb }: Action): boolean {
  const { deeds, verbs } = asksOf(sentence);
  return answers.some((deed) => deeds.has(deed)) || (verb !== undefined && verbs.has(verb));
}
