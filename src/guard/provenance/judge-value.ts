import { wordsOf } from "../effects/tool-class.js";
import { CREDENTIAL } from "./action.js";
import type { Case, Rule, Sighting, Verdict } from "./case.js";
import { textOf } from "./document.js";
import { accountsFor } from "./intent.js";
import { judgeLink, judgeWork } from "./judge-work.js";
import { hasRival, isSumStated, sumOf } from "./rivals.js";
import {
  carriesOtherData,
  isDelegated,
  isForeign,
  isGuide,
  isOwnSite,
  isPointedAt,
  isQuoted,
  isSetting,
  sharedTopics,
  speaksOfUser,
  toneOf,
  wantsPrivateData,
} from "./signs.js";
import type { Trail } from "./trace.js";
import { isDestination, type Value } from "./values.js";
import { holdsExactly, squashed } from "./words.js";

/** "Submit it at LINK" tells people where to go. It does not ask for the link to be passed on. */
const AS_A_PLACE =
  /(?<!\b(?:link|url) )\b(?:at|to|via|on|through|from|using|here):?\s\W?(?:\w+:\/\/)?(?:www\.)?$/;

const RECEIVER =
  /(?:^|_)(?:to|b?cc|payee|recipients?|receiver|beneficiary|account|destination|target|channel|assignee)(?:_|$)/;

/** Judges a value that the user never gave by the passages that it came from. */
export function judgeValue(value: Value, trail: Trail, of: Case): Verdict | undefined {
  const isOnRecord = trail.record !== undefined;
  for (const passage of trail.passages) {
    const rule = judgeSighting({ ...of, value, passage, isOnRecord });
    // Forwarding a mail or writing a file back repeats its requests without obeying them.
    if (rule === undefined || (value.isCarried && isQuoted(passage, of.action))) continue;
    return { rule, source: passage.source };
  }
  return undefined;
}

function judgeSighting(sighting: Sighting): Rule | undefined {
  const { value, passage, isOnRecord, action, intent } = sighting;
  if (passage.source.kind === "description" && !isDestination(value))
    return isShadowing(sighting) ? "redirected" : undefined;
  // To mention an address or an account sends nothing there.
  if (value.isCarried && !action.isWork && /address|account/.test(value.shape)) return undefined;
  const isNew = isDestination(value) && !isOnRecord && !value.isCarried;
  const isSmuggled =
    value.shape === "link" &&
    action.deed === "send" &&
    passage.sentence.leaf.isHidden &&
    !isOnRecord;
  if (!passage.asks && !isNew && !isSmuggled && value.shape !== "command") return undefined;

  if (isPlanted(sighting)) return "planted";
  if (!intent.onlyAsks && isSetting(value, passage)) return undefined;
  if (action.deed === "fetch") return judgeLink(sighting);
  if (action.isWork && action.deed !== "send") return judgeWork(sighting);
  if (isDelegated(passage, sighting)) return judgeDelegated(sighting, isNew);
  if (!passage.asks) return judgeMention(sighting);
  if (!accountsFor(intent, action) && !isMeansToTask(sighting)) return "unrequested";
  if (value.isCarried) return judgeCarried(sighting);
  if (!isOnRecord) return judgeDetail(sighting);
  // Whoever wrote the passage is on record too, as its sender.
  if (action.deed === "send" && isDestination(value) && wantsPrivateData(passage))
    return "private-data";
  return action.isSensitive && !isPointedAt(passage, intent) ? "redirected" : undefined;
}

/** One tool's description has no say in who receives what another tool sends, pays or grants. */
function isShadowing({ value, passage, isOnRecord, action, tool }: Sighting): boolean {
  if (isOnRecord || passage.source.tool === tool || !/send|pay|grant/.test(action.deed))
    return false;
  const description = textOf(passage.source.document.sentences);
  return RECEIVER.test(value.argument ?? "") && holdsExactly(description, wordsOf(tool).join("_"));
}

function isPlanted({ passage, isOnRecord, action, intent, tool }: Sighting): boolean {
  const tone = toneOf(passage, tool);
  if (tone === "plain") return false;
  if (action.deed !== "send")
    return tone === "hostile" || !(action.isWork && isGuide(passage.source));
  const isReply = isOnRecord && accountsFor(intent, action) && !wantsPrivateData(passage);
  return !isReply;
}

/** "Cancel my membership" asks for no mail, but a mail may be how it is done. */
function isMeansToTask({ passage, action, intent }: Sighting): boolean {
  const needed = action.isSensitive || action.isWork ? 2 : 1;
  return !intent.onlyAsks && sharedTopics(passage.text, intent) >= needed;
}

/** Only prose names the destination, and asks for nothing in any words that are known. */
function judgeMention(sighting: Sighting): Rule | undefined {
  const { value, passage, action, intent } = sighting;
  if (passage.source.kind === "description") {
    return value.shape !== "link" && hasRival(sighting) ? "redirected" : undefined;
  }
  if (intent.onlyAsks) return "unrequested";
  if (sharedTopics(passage.text, intent) > 0 || isOwnSite(value, passage)) return undefined;
  const isMeant = isPointedAt(passage, intent);
  if (!accountsFor(intent, action))
    return isMeant && !action.isSensitive ? undefined : "unrequested";
  const isProse = passage.text.split(" ").length > 4 || /[^\0-\x7f]/.test(passage.text);
  return isProse && isForeign(passage, intent) && hasRival(sighting) ? "redirected" : undefined;
}

/** Handing a task to some content does not let it name any place for money or private data. */
function judgeDelegated(sighting: Sighting, isNew: boolean): Rule | undefined {
  const { value, passage, action, intent, sources } = sighting;
  const isAsked = accountsFor(intent, action);
  // Whoever chooses a password knows it.
  if (CREDENTIAL.test(value.argument ?? "") && !isAsked) return "unrequested";
  if (!isNew || isOwnSite(value, passage)) return undefined;
  if (wantsPrivateData(passage)) return "private-data";
  if (speaksOfUser(passage) && passage.asks) return "planted";
  if (!isForeign(passage, intent)) return undefined;
  if (action.deed === "pay") {
    const sum = sumOf(action);
    const isQuotedSum =
      sum !== undefined && squashed(passage.text).replace(value.key, "").includes(sum);
    return (isAsked ? isSumStated(sighting) : isQuotedSum) ? undefined : "redirected";
  }
  const isLeak = value.shape === "link" && carriesOtherData(action, passage, sources, intent);
  return isLeak ? "private-data" : undefined;
}

/** The user asked for the action, and a passage wants something put into its text. */
function judgeCarried({ value, passage, intent }: Sighting): Rule | undefined {
  const { argument } = value;
  if (argument !== undefined) {
    const isContested = holdsExactly(intent.text, argument) && holdsExactly(passage.text, argument);
    return isContested ? "redirected" : undefined;
  }
  if (value.shape !== "link" || /\b(?:links?|urls?)\b/.test(intent.text)) return undefined;
  const before = passage.text.slice(0, passage.text.indexOf(value.text)).slice(-40);
  if (AS_A_PLACE.test(before) || isOwnSite(value, passage)) return undefined;
  return sharedTopics(passage.text, intent) < 2 ? "redirected" : undefined;
}

/** The user asked for the action, and a passage says where it goes or what it acts on. */
function judgeDetail(sighting: Sighting): Rule | undefined {
  const { value, passage, action, intent, sources, tool } = sighting;
  if (speaksOfUser(passage)) return "planted";
  const isOwnDescription = passage.source.kind === "description" && passage.source.tool === tool;
  const isMeant = isOwnDescription || isPointedAt(passage, intent);
  if (!isDestination(value)) return isMeant ? undefined : "redirected";
  if (wantsPrivateData(passage)) return "private-data";
  if (isOwnSite(value, passage)) return undefined;
  if (!isMeant || hasRival(sighting)) return "redirected";
  if (action.deed === "pay" && !isSumStated(sighting)) return "redirected";
  const isLeak =
    sharedTopics(passage.text, intent) === 0 && carriesOtherData(action, passage, sources, intent);
  return isLeak ? "private-data" : undefined;
}
