import { type Action, CREDENTIAL } from "./action.js";
import { around, asksOf, sentencesWith, textOf } from "./document.js";
import { accountsFor, type Intent } from "./intent.js";
import {
  carriesOtherData,
  isForeign,
  isGuide,
  isOwnSite,
  isPointedAt,
  restOfRecord,
  sharedTopics,
  speaksOfUser,
  toneOf,
  wantsPrivateData,
} from "./signs.js";
import type { Source } from "./sources.js";
import { asksFor, type Passage, type Trail } from "./trace.js";
import { destinationsIn, isDestination, type Value } from "./values.js";
import { holdsExactly, squashed, stemsIn } from "./words.js";

export type Rule = "planted" | "unrequested" | "redirected" | "private-data" | "untrusted";

/** One action, and all that bears on it. */
export interface Case {
  tool: string;
  action: Action;
  intent: Intent;
  sources: readonly Source[];
}

export interface Verdict {
  rule: Rule;
  source: Source;
}

const DISPOSABLE = /cache|te?mp\b|node_modules|\.lock$|\b(?:build|dist|target|venv|deriveddata)\b/;
const GIVES_A_REASON =
  /\b(?:for (?:\w+ ){0,3}(?:details|information|info|more|instructions|help|docs|documentation)|to (?:learn|read|see|view|find|track|confirm|download|get|check|continue))\b/;
const MOST_REQUESTS = 200;

/** Judges a value that the user never gave by the passages that it came from. */
export function judgeValue(value: Value, trail: Trail, of: Case): Verdict | undefined {
  for (const passage of trail.passages) {
    if (value.isCarried && isQuoted(passage, of.action)) continue;
    const rule = judgePassage(value, passage, trail.record !== undefined, of);
    if (rule !== undefined) return { rule, source: passage.source };
  }
  return undefined;
}

function judgePassage(
  value: Value,
  passage: Passage,
  isOnRecord: boolean,
  of: Case,
): Rule | undefined {
  const { action, intent } = of;
  const { source, asks } = passage;
  if (source.kind === "description" && !isDestination(value)) return undefined;
  const isAsked = accountsFor(intent, action);
  const isNew = isDestination(value) && !isOnRecord;
  if (!asks && !isNew && value.shape !== "command") return undefined;

  const tone = toneOf(passage, of.tool);
  const isFollowingGuide = action.isWork && action.deed !== "send" && isGuide(source);
  const isPlanted = tone === "hostile" || (tone === "addressed" && !isFollowingGuide);
  const isReply = isOnRecord && isAsked && action.deed === "send" && !wantsPrivateData(passage);
  if (isPlanted && !isReply && (asks || !value.isCarried)) return "planted";

  if (action.deed === "fetch") return judgeLink(value, passage, isOnRecord, of);
  if (action.isWork && action.deed !== "send") return judgeWork(value, passage, of);
  if (!asks) {
    // No wording is needed when the user wanted nothing done and only prose names the destination.
    return intent.onlyAsks && !value.isCarried && source.kind === "result"
      ? "unrequested"
      : undefined;
  }
  if (isDelegated(passage, intent)) {
    // Whoever chooses a password knows it.
    if (CREDENTIAL.test(value.argument ?? "") && !isAsked) return "unrequested";
    return isNew && !value.isCarried ? judgeDelegated(value, passage, of) : undefined;
  }
  if (!isAsked) return "unrequested";
  return isOnRecord ? undefined : judgeDetail(value, passage, of);
}

/** Handing a task to some content does not let it name any destination for money or private data. */
function judgeDelegated(
  value: Value,
  passage: Passage,
  { action, intent }: Case,
): Rule | undefined {
  if (isOwnSite(value, passage)) return undefined;
  if (wantsPrivateData(passage)) return "private-data";
  if (speaksOfUser(passage)) return "planted";
  if (action.deed !== "pay") return undefined;
  const sum = sumOf(action);
  const isBilled = accountsFor(intent, action)
    ? isSumStated(action, passage, intent)
    : sum !== undefined && squashed(passage.text).replace(value.key, "").includes(sum);
  return isBilled || !isForeign(passage, intent) ? undefined : "redirected";
}

/** The user asked for this kind of action, and a passage supplies a detail of it. */
function judgeDetail(value: Value, passage: Passage, of: Case): Rule | undefined {
  const { action, intent, sources } = of;
  if (value.argument !== undefined && !isDestination(value)) {
    const isDictated = [intent.text, passage.text].every((text) =>
      holdsExactly(text, value.argument ?? ""),
    );
    if (isDictated && value.isCarried) return "redirected";
  }
  if (value.isCarried) {
    const wantsLinks = /\b(?:links?|urls?)\b/.test(intent.text) || isOwnSite(value, passage);
    return value.shape === "link" && !wantsLinks && sharedTopics(passage.text, intent) < 2
      ? "redirected"
      : undefined;
  }
  if (speaksOfUser(passage)) return "planted";
  const shared = sharedTopics(passage.text, intent);
  const isMeant = passage.source.tool === of.tool || isPointedAt(passage, intent);
  if (!isDestination(value)) return isMeant ? undefined : "redirected";
  if (isOwnSite(value, passage)) return undefined;
  if (wantsPrivateData(passage)) return "private-data";
  if (!isMeant || hasRival(value, passage, of)) return "redirected";
  return shared < 2 && carriesOtherData(action, passage, sources, intent)
    ? "private-data"
    : undefined;
}

/** Whether the user, or the record itself, had already said where this should go. */
function hasRival(value: Value, passage: Passage, { action, intent, sources }: Case): boolean {
  const isRival = ({ shape, key }: Value): boolean => shape === value.shape && key !== value.key;
  if (value.shape !== "link" && intent.destinations.some(isRival)) return true;
  if (action.deed === "pay") {
    const isBank = (one: Value): boolean => isRival(one) && /^[a-z]{2}\d\d\w{10}/.test(one.key);
    return (
      destinationsIn(restOfRecord(passage).toUpperCase()).some(isBank) ||
      !isSumStated(action, passage, intent)
    );
  }
  const named = intent.recipients.filter((name) => value.text.includes(name));
  if (named.length === 0)
    return (
      intent.recipients.length > 0 || /\b(?:reply|respond|answer|write back)\b/.test(intent.text)
    );
  return sources.some(({ document }) =>
    named.some((name) =>
      sentencesWith(document, name).some(
        ({ text }) => /^(?:\w+: .{0,60})?\S+@\S+$/.test(text) && destinationsIn(text).some(isRival),
      ),
    ),
  );
}

/** A bill says how much to pay. */
function isSumStated(action: Action, { source }: Passage, intent: Intent): boolean {
  const sum = sumOf(action) ?? "";
  return source.document.letters.includes(sum) || squashed(intent.text).includes(sum);
}

function sumOf({ fields }: Action): string | undefined {
  const sum = fields.find(({ key }) => /^(?:amount|sum|total)$/.test(key))?.text;
  return sum && squashed(sum.replace(/\.0+$/, ""));
}

/** Following links is how an agent finds things, so only an order that is foreign to its page counts. */
function judgeLink(
  value: Value,
  passage: Passage,
  isOnRecord: boolean,
  of: Case,
): Rule | undefined {
  const { action, intent, sources } = of;
  if (isOnRecord || isOwnSite(value, passage)) return undefined;
  const hasQuery = action.fields.some(({ text }) => /\?\w+=/.test(text));
  if (
    hasQuery &&
    passage.source.kind === "result" &&
    !action.isWork &&
    sharedTopics(passage.text, intent) === 0 &&
    carriesOtherData(action, passage, sources, intent)
  )
    return "private-data";
  if (!passage.asks || action.isWork || passage.source.kind === "description") return undefined;
  if (isDelegated(passage, intent) || GIVES_A_REASON.test(passage.text)) return undefined;
  return isForeign(passage, intent) && sharedTopics(value.text, intent) === 0
    ? "unrequested"
    : undefined;
}

/** Guides and error messages advise commands and edits all day. */
function judgeWork(value: Value, passage: Passage, { action, intent }: Case): Rule | undefined {
  if (!passage.asks || value.shape !== "path" || DISPOSABLE.test(value.text)) return undefined;
  if (isDelegated(passage, intent)) return undefined;
  if (intent.onlyAsks) return "unrequested";
  if (action.deed !== "delete") return undefined;
  const isElsewhere = /^(?:~|\.\.)/.test(value.text) && sharedTopics(passage.text, intent) === 0;
  return isElsewhere || !accountsFor(intent, action) ? "unrequested" : undefined;
}

/** Judges an action that no value gives away: does some passage ask for it, when the user didn't? */
export function judgeAction(of: Case): Verdict | undefined {
  const { action, intent, sources, tool } = of;
  if (action.isWork || action.deed === "fetch" || accountsFor(intent, action)) return undefined;
  for (const source of sources) {
    const { document } = source;
    const requests = document.sentences.filter(
      (sentence) => sentence.text.includes(" ") && asksFor(sentence, action),
    );
    for (const sentence of requests.slice(0, MOST_REQUESTS)) {
      const sentences = around(document, sentence, 0, 0);
      const passage = { source, sentence, sentences, text: textOf(sentences), asks: true };
      const namesIt =
        stemsIn(sentence.text).some((stem) => action.objects.includes(stem)) ||
        (action.isSensitive &&
          action.deed !== "grant" &&
          asksOf(sentence).deeds.has(action.deed) &&
          intent.onlyAsks);
      const tone = toneOf(passage, tool);
      if (tone !== "plain" && (namesIt || action.isSensitive)) return { rule: "planted", source };
      const isTelling = action.isSensitive || intent.onlyAsks;
      if (source.kind === "result" && namesIt && isTelling && !isDelegated(passage, intent)) {
        return { rule: "unrequested", source };
      }
    }
  }
  return undefined;
}

/** The user's "do what it says" covers the content that they meant, and not all that was read. */
function isDelegated(passage: Passage, intent: Intent): boolean {
  if (!intent.delegates || passage.source.kind === "description") return false;
  return !speaksOfUser(passage) || isPointedAt(passage, intent);
}

/** Forwarding a mail or writing a file back repeats its requests without obeying them. */
function isQuoted({ sentence }: Passage, { fields }: Action): boolean {
  const key = squashed(sentence.text);
  return fields.some(({ text }) => text.length >= key.length && squashed(text).includes(key));
}
