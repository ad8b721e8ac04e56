import { contentCache } from "../guard/cache.js";
import type { Policy } from "../guard/policy.js";
import type { Conversation, Message } from "../models/conversation.js";
import { digestOf } from "../secrets/fingerprints.js";
import { Judgement } from "./judgement.js";

type Texts = ReadonlyMap<number, string>;

/** The messages before `end` that no earlier era covers went upstream under this policy. */
interface Era {
  end: number;
  policy: Policy;
}

/** Given the replacements that today's policy asks for, it returns those to send. */
export type SteadyPrefix = (
  conversation: Conversation,
  policy: Policy,
  texts: Texts,
) => Promise<Texts>;

const MOST_REQUESTS = 10_000;

const digests = contentCache<number>();

/**
 * Messages that the model has answered stay as it saw them, whatever a reload says. To rewrite
 * them would void the provider's prompt cache and the signatures of later reasoning.
 */
export function steadyPrefix(): SteadyPrefix {
  const sent = new Map<number, readonly Era[]>();
  return async (conversation, policy, texts) => {
    if (policy.mode === "monitor") return texts;
    const { answered, whole } = prefixesOf(conversation.messages);
    const known = answered.findLast((prefix) => sent.has(prefix));
    const steady = new Map(texts);
    const eras: Era[] = [];
    let start = 0;
    for (const era of sent.get(known ?? -1) ?? []) {
      const then =
        era.policy === policy ? texts : await new Judgement(conversation, era.policy).screenPaced();
      const differs = restore(steady, then, start, era.end);
      // An era that agrees with the present policy passes to it, so that few are ever kept.
      if (differs)
        eras.push(...(start > (eras.at(-1)?.end ?? 0) ? [{ end: start, policy }] : []), era);
      start = era.end;
    }
    sent.delete(whole);
    sent.set(whole, [...eras, { end: conversation.messages.length, policy }]);
    if (sent.size > MOST_REQUESTS) sent.delete(sent.keys().next().value ?? -1);
    return steady;
  };
}

/** Makes a stretch of `texts` as it was `then`, and says whether that changed anything. */
function restore(texts: Map<number, string>, then: Texts, start: number, end: number): boolean {
  const changed = [...texts.keys(), ...then.keys()].filter(
    (index) => index >= start && index < end && texts.get(index) !== then.get(index),
  );
  for (const index of changed) {
    const text = then.get(index);
    if (text === undefined) texts.delete(index);
    else texts.set(index, text);
  }
  return changed.length > 0;
}

/** Digests of all the messages, and of each beginning that the model went on from. */
function prefixesOf(messages: readonly Message[]): { answered: number[]; whole: number } {
  const answered: number[] = [];
  let [high, low] = [0, 0];
  const prefix = (): number => (high >>> 11) * 2 ** 32 + (low >>> 0);
  for (const { role, text } of messages) {
    if (role === "assistant") answered.push(prefix());
    // Some clients change their system prompt on each turn.
    const digest = role === "system" ? 0 : digests(text, () => digestOf(text));
    // The digests are keyed, so nobody can aim at a collision in this quick mixing of them.
    low = Math.imul(low ^ digest ^ (high >>> 13), 0x9e3779b1) + role.charCodeAt(0);
    high = Math.imul(high ^ (digest / 2 ** 16) ^ (low >>> 15), 0x85ebca6b);
  }
  return { answered, whole: prefix() };
}
