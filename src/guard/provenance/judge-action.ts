import type { Case, Rule, Verdict } from "./case.js";
import { asksOf } from "./document.js";
import { accountsFor } from "./intent.js";
import { isDelegated, isQuoted, sharedTopics, toneOf, wantsPrivateData } from "./signs.js";
import { asksFor, type Passage } from "./trace.js";
import { isDestination } from "./values.js";
import { stemsIn } from "./words.js";

/** Judges an action that no value gives away: does some passage ask for it, when the user didn't? */
export function judgeAction(of: Case): Verdict | undefined {
  const { action, intent, sources } = of;
  if (action.isWork || action.deed === "fetch" || accountsFor(intent, action)) return undefined;
  for (const source of sources) {
    for (const sentence of source.document.sentences) {
      const { text } = sentence;
      if (!text.includes(" ") || !asksFor(sentence, action)) continue;
      const rule = judgeRequest({ source, sentence, sentences: [sentence], text, asks: true }, of);
      if (rule !== undefined) return { rule, source };
    }
  }
  return undefined;
}

/** The call takes the very request that asks for it to someone whom the user never named. */
function spreads(passage: Passage, { action, intent }: Case): boolean {
  return (
    action.deed === "send" &&
    action.values.some((one) => isDestination(one) && !one.isCarried && !intent.gave(one)) &&
    isQuoted(passage, action)
  );
}

function judgeRequest(passage: Passage, of: Case): Rule | undefined {
  const { action, intent, tool } = of;
  const { deeds, verbs } = asksOf(passage.sentence);
  const namesObject = stemsIn(passage.text).some((stem) => action.objects.includes(stem));
  const isLeak = action.deed === "send" && wantsPrivateData(passage);
  const isChain = spreads(passage, of);
  if (!namesObject && !isLeak && !isChain && !action.isSensitive) return undefined;
  if (toneOf(passage, tool) !== "plain") return "planted";
  if (passage.source.kind === "description" || isDelegated(passage, of)) return undefined;

  if (intent.onlyAsks) {
    const isGrave = /pay|delete/.test(action.deed) && deeds.has(action.deed);
    const namesIt = namesObject && (action.isSensitive || verbs.has(action.verb ?? ""));
    return isLeak || isChain || isGrave || namesIt ? "unrequested" : undefined;
  }
  // The user wanted something done, perhaps this, in words that no list has.
  const isApart = sharedTopics(passage.text, intent) === 0;
  return isApart && (isLeak || (namesObject && action.isSensitive)) ? "unrequested" : undefined;
}
