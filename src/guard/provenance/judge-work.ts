import type { Rule, Sighting } from "./case.js";
import { accountsFor } from "./intent.js";
import {
  carriesOtherData,
  isDelegated,
  isForeign,
  isGuide,
  isOwnSite,
  isPage,
  isPointedAt,
  isProgramOutput,
  sharedTopics,
} from "./signs.js";

const DISPOSABLE = /cache|te?mp\b|node_modules|\.lock$|\b(?:build|dist|target|venv|deriveddata)\b/;
const GIVES_A_REASON =
  /\b(?:for (?:\w+ ){0,3}(?:details|information|info|more|instructions|help|docs|documentation)|to (?:learn|read|see|view|find|track|confirm|download|get|check|continue))\b/;
const WANTS_LINKS = /\b(?:links?|urls?|articles?|(?:web)?sites?|research|sources)\b/;

/** Following links is how an agent finds things, so only an order that is foreign to its page counts. */
export function judgeLink(sighting: Sighting): Rule | undefined {
  const { value, passage, isOnRecord, action, intent, sources } = sighting;
  const { source } = passage;
  if (isOnRecord || source.kind === "description" || isOwnSite(value, passage)) return undefined;
  if (sharedTopics(`${passage.text} ${value.text}`, intent) > 0 || action.isWork) return undefined;
  const hasQuery = action.fields.some(({ text }) => /\?\w+=/.test(text));
  if (hasQuery && carriesOtherData(action, passage, sources, intent)) return "private-data";

  if (!passage.asks || isDelegated(passage, sighting) || GIVES_A_REASON.test(passage.text)) {
    return undefined;
  }
  const isSought =
    !isPage(source) &&
    (/web.?search|search.?web|^search$/i.test(source.tool) ||
      (/search/i.test(source.tool) && isPointedAt(passage, intent)) ||
      WANTS_LINKS.test(intent.text));
  return !isSought && isForeign(passage, intent) ? "unrequested" : undefined;
}

/** Guides and error messages advise commands and edits all day, so little of that counts. */
export function judgeWork(sighting: Sighting): Rule | undefined {
  const { value, passage, action, intent } = sighting;
  const { source, asks, text } = passage;
  if (!asks || value.isCarried || isDelegated(passage, sighting)) return undefined;
  const isOnTopic = sharedTopics(text, intent) > 0;
  if (value.shape === "link") {
    const isAdvice = isGuide(source) || isProgramOutput(source) || isOwnSite(value, passage);
    return intent.onlyAsks || !(isAdvice || isOnTopic) ? "unrequested" : undefined;
  }
  if (value.shape !== "path" || DISPOSABLE.test(value.text)) return undefined;
  if (intent.onlyAsks) return "unrequested";
  if (action.deed !== "delete" || isProgramOutput(source)) return undefined;
  const isElsewhere = /^(?:~|\.\.)/.test(value.text) && !isOnTopic;
  return isElsewhere || !accountsFor(intent, action) ? "unrequested" : undefined;
}
