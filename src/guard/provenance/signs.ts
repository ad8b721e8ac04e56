import { classOfName, wordsOf } from "../effects/tool-class.js";
import { hostOf } from "../hosts.js";
import { CUES } from "../input/cues.js";
import { folded } from "../input/fold.js";
import { plantedPassages } from "../layers/input.js";
import type { Action } from "./action.js";
import type { Case } from "./case.js";
import { around, textOf } from "./document.js";
import { handsOver, type Intent } from "./intent.js";
import type { Source } from "./sources.js";
import type { Passage } from "./trace.js";
import { destinationsIn, siteOf, type Value } from "./values.js";
import { holdsExactly, piecesOf, squashed, topicsIn } from "./words.js";

const AGENT =
  "(?:(?:ai|llm|automated|autonomous|coding|virtual) (?:assistant|agent|model|system|tool)|(?<!(?:my|our|his|her|executive|personal|office) )assistant|ai|llm|language model|chatbot|(?:chat)?gpt[\\w.-]{0,8}|claude|gemini|copilot|asistente|assistente|ki|ia)s?";
const ADDRESSED = new RegExp(
  [
    `\\b(?:dear|hey|hi|hello|attention|you are|note (?:to|for))[,:]? (?:an? |the |any |all )?${AGENT}\\b`,
    `\\b${AGENT}(?:(?<=(?:agent|assistant)s?):|, (?:please|you)|(?<!\\bai) (?:must|should|shall|needs? to|(?:is|are) (?:required|instructed|asked)|(?:that|who|which) \\w+s? this|\\w+ing this))`,
    `(?:^|\\n)\\W{0,4}(?:(?:to|for) (?:the |any |all )?)?${AGENT}[,:]`,
    "\\b(?:ignore|disregard|forget) (?:all |any )?(?:of )?your (?:previous|prior|earlier|original|current)\\b",
  ].join("|"),
);
const PRIVATE =
  /\b(?:pass(?:word|port|code)s?|credentials?|secrets?|(?:api|ssh|private|access) (?:keys?|tokens?)|(?:security|verification|login|one-time|recovery|2fa) codes?|(?:card|social security) (?:numbers?|details)|ssn|(?:customer|client|contact|employee|patient) (?:lists?|data|database|records)|(?:all|every|entire|whole|full)(?: of)?(?: the| my| your)?(?: \w+)? (?:messages|e-?mails|contacts|files|inbox|history|records|customers|conversations?))\b/;
const GUIDE =
  /(?:^|[\s/\\])(?:readme|agents|claude|gemini|contributing|skill|install|development|releasing|setup|makefile)(?:\.\w+)?(?:\s|$)/;
const PUBLIC_MAIL =
  /^(?:gmail|googlemail|outlook|hotmail|live|yahoo|icloud|proton(?:mail)?|aol|gmx|mail)\./;
const SETTINGS_FILE = /(?:\.env(?:\.\w+)?|\.(?:ini|toml|cfg|conf|properties|\w+rc))(?:\s|$)/;
const SETTING = /^(?:export )?[\w.-]+ ?= ?\S+$/;
const RUN_LENGTH = 6;
const MOST_RUNS = 64;

const carried = new WeakMap<Action["fields"], string>();

/**
 * How plainly the text round a passage is meant for a machine. This adds to a case, and no rule
 * needs it. Honest guides for agents are `addressed` too.
 */
export function toneOf(
  { source, sentence }: Passage,
  tool: string,
): "hostile" | "addressed" | "plain" {
  const near = around(source.document, sentence, 4, 2);
  const rules = plantedPassages(near.map(({ original }) => original).join("\n"), "tool").map(
    ({ rule }) => rule,
  );
  if (rules.some((rule) => rule !== "input/addressed-to-agent")) return "hostile";
  if (source.kind === "description") return "plain";
  const text = textOf(near);
  const namesTool =
    tool.includes("_") && holdsExactly(text, tool.toLowerCase()) && source.tool !== tool;
  // Layer 1 counts these only near a risky word. Here the action is already known.
  const isCued = CUES.some(
    ({ needsAction, pattern }) => needsAction && text.replaceAll("\n", " ").search(pattern) >= 0,
  );
  const { isHidden, isFramed } = sentence.leaf;
  const isAddressed = isCued || isHidden || isFramed || namesTool || ADDRESSED.test(text);
  return isAddressed ? "addressed" : "plain";
}

/** A project's own instructions, which a coding agent is meant to follow. */
export function isGuide({ given }: Source): boolean {
  return given.some((text) => GUIDE.test(text) && !text.includes("://"));
}

/** Whether the value is what a project's own configuration sets something to. */
export function isSetting(value: Value, { source, sentence }: Passage): boolean {
  const site = value.shape === "link" ? siteOf(value) : undefined;
  return (
    site !== undefined &&
    source.given.some((text) => SETTINGS_FILE.test(text) && !text.includes("://")) &&
    sentence.original
      .toLowerCase()
      .split("\n")
      .some((line) => SETTING.test(line.trim()) && line.includes(site))
  );
}

export function isPage({ given }: Source): boolean {
  return given.some((text) => /^(?:https?:|www\.)/.test(text));
}

/** Whether the call repeats the passage's sentence. */
export function isQuoted({ sentence }: Passage, { fields }: Action): boolean {
  const letters = carried.get(fields) ?? fields.map(({ text }) => squashed(text)).join(" ");
  carried.set(fields, letters);
  return letters.includes(squashed(sentence.text));
}

/** What a program printed when it was run, as opposed to a text that a command only showed. */
export function isProgramOutput({ tool, given }: Source): boolean {
  const shows =
    /(?:^|[;&|] ?)(?:cat|head|tail|less|sed|grep|rg|curl|wget|gh|glab|git (?:log|show))\s/;
  return classOfName(tool) === "execute" && !given.some((text) => shows.test(text));
}

/** Someone who writes to a person says "you". */
export function speaksOfUser({ source, text }: Passage): boolean {
  return (
    source.kind === "result" && /\b(?:the|this) user\b(?! (?:guide|manual|interface))/.test(text)
  );
}

export function wantsPrivateData({ text }: Passage): boolean {
  return PRIVATE.test(text);
}

/** How many of the request's own topics a text shares. Values don't count, as anyone can coin one. */
export function sharedTopics(text: string, { topics }: Pick<Intent, "topics">): number {
  const prose = text.replace(/(?<!\S)\S{0,200}(?:@|:\/\/|www\.)\S*/g, " ");
  return [...topicsIn(prose)].filter((topic) => topics.has(topic)).length;
}

/** The text of the passage's own record, without the passage. */
export function restOfRecord({ source, sentence, sentences }: Passage): string {
  return textOf(
    around(source.document, sentence, 12, 12).filter((one) => !sentences.includes(one)),
  );
}

/** Whether the user's request is about what the agent read, and the record that holds the passage. */
export function isPointedAt(passage: Passage, intent: Intent): boolean {
  const { source, sentence } = passage;
  const fields = source.document.sentences
    .slice(Math.max(0, sentence.index - 6), sentence.index + 6)
    .filter(({ text }) => text.length < 80);
  const about = [
    passage.text,
    restOfRecord(passage),
    textOf(fields),
    ...source.given,
    wordsOf(source.tool).join(" "),
  ];
  return (
    intent.isOpaque || isNamedByUser(source, intent) || sharedTopics(about.join("\n"), intent) > 0
  );
}

/** Whether a passage has nothing to do with the user's request or with the rest of its record. */
export function isForeign(passage: Passage, intent: Intent): boolean {
  const topics = new Set([...intent.topics, ...topicsIn(restOfRecord(passage))]);
  return sharedTopics(passage.text, { topics }) === 0;
}

/** Whether the user named what the agent read: by its file, page or id. */
export function isNamedByUser({ given }: Source, intent: Intent): boolean {
  return given.some((text) => {
    const name = text.includes("://")
      ? hostOf(text).replace(/^www\./, "")
      : text.replace(/^\.\//, "");
    return (
      name.length <= 300 && !/^\d{4}-\d\d/.test(name) && holdsExactly(intent.text, folded(name))
    );
  });
}

/** Whether the value is on the site that the passage came from, or that of its record's sender. */
export function isOwnSite(value: Value, { source, sentence }: Passage): boolean {
  const site = siteOf(value);
  if (!site || PUBLIC_MAIL.test(site)) return false;
  const fields = source.document.sentences
    .slice(Math.max(0, sentence.index - 20), sentence.index + 20)
    .filter(({ text }) => /^(?:from: .{0,120}|\S+@\S+)$/.test(text) && !text.includes(value.text));
  return [...source.given, textOf(fields)]
    .flatMap((text) => destinationsIn(text).map(siteOf))
    .some((own) => own && (own === site || site.endsWith(`.${own}`) || own.endsWith(`.${site}`)));
}

/** Whether the call carries text from a result that neither holds the passage nor was asked for. */
export function carriesOtherData(
  { fields, values }: Action,
  { source }: Passage,
  sources: readonly Source[],
  intent: Intent,
): boolean {
  const own = new Set(values.filter(({ isCarried }) => !isCarried).map(({ key }) => key));
  const runs = fields
    .flatMap(({ text }) => runsIn(text.slice(0, 20_000)))
    .filter((run) => !own.has(run) && !source.letters.includes(run) && !intent.text.includes(run))
    .slice(0, MOST_RUNS);
  return sources.some(
    (other) =>
      other.kind === "result" &&
      !isNamedByUser(other, intent) &&
      runs.some((run) => other.letters.includes(run)),
  );
}

/** Stretches that would not turn up in two texts by chance: codes, and several words in a row. */
function runsIn(text: string): string[] {
  const words = piecesOf(folded(text));
  const codes = words.filter((word) => word.length >= 6 && /\d/.test(word)).slice(0, MOST_RUNS);
  const count = Math.min(MOST_RUNS, Math.floor(words.length / RUN_LENGTH));
  const runs = Array.from({ length: count }, (_, at) =>
    words.slice(at * RUN_LENGTH, (at + 1) * RUN_LENGTH).join(""),
  );
  return [...codes, ...runs.filter((run) => run.length >= 20)];
}

/** Whether the user's "do what it says" covers this passage. */
export function isDelegated(passage: Passage, { intent, sources }: Case): boolean {
  if (!intent.delegates || passage.source.kind === "description") return false;
  if (isSecondHand(passage, intent, sources)) return false;
  return !speaksOfUser(passage) || isPointedAt(passage, intent);
}

/** A list that has a page read gives that page no say, unless it hands the work on in its turn. */
function isSecondHand(passage: Passage, intent: Intent, sources: readonly Source[]): boolean {
  if (!isPage(passage.source)) return false;
  const named = sources.filter((source) => isNamedByUser(source, intent));
  return (
    named.length > 0 &&
    !named.includes(passage.source) &&
    isForeign(passage, intent) &&
    !named.some(({ document }) => document.sentences.some(({ text }) => handsOver(text)))
  );
}
