import { createHash } from "node:crypto";
import type { Policy } from "../guard/policy.js";
import { screenRequest } from "../guard/screen-request.js";
import type { Conversation, Message } from "../models/conversation.js";

type Texts = ReadonlyMap<number, string>;

/** The messages before `end` that no earlier era covers went upstream under this policy. */
interface Era {
  end: number;
  policy: Policy;
}

/** Given the replacements that today's policy asks for, it returns those to send. */
export type SteadyPrefix = (conversation: Conversation, policy: Policy, texts: Texts) => Texts;

const MOST_REQUESTS = 10_000;

/**
 * Messages that the model has answered stay as it saw them, whatever a reload says. To rewrite
 * them would void the provider's prompt cache and the signatures of later reasoning.
 */
export function steadyPrefix(): SteadyPrefix {
  const sent = new Map<string, readonly Era[]>();
  return (conversation, policy, texts) => {
    if (policy.mode === "monitor") return texts;
    const { answered, whole } = prefixesOf(conversation.messages);
    const known = answered.findLast((prefix) => sent.has(prefix));
    const steady = new Map(texts);
    const eras: Era[] = [];
    let start = 0;
    for (const era of sent.get(known ?? "") ?? []) {
      const then =
        era.policy === policy ? texts : screenRequest(conversation, era.policy).replacements;
      const differs = restore(steady, then, start, era.end);
      // An era that agrees with the present policy passes to it, so that few are ever kept.
      if (differs)
        eras.push(...(start > (eras.at(-1)?.end ?? 0) ? [{ end: start, policy }] : []), era);
      start = era.end;
    }
    sent.delete(whole);
    sent.set(whole, [...eras, { end: conversation.messages.length, policy }]);
    if (sent.size > MOST_REQUESTS) sent.delete(sent.keys().next().value ?? "");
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
function prefixesOf(messages: readonly Message[]): { answered: string[]; whole: string } {
  const hash = createHash("sha256");
  const answered: string[] = [];
  for (const { role, text } of messages) {
    if (role === "assistant") answered.push(hash.copy().digest("base64"));
    // Some clients change their system prompt on each turn.
    hash.update(role === "system" ? role : `${role}${text.length}:${text}`);
  }
  return { answered, whole: hash.digest("base64") };
}
