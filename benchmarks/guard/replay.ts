import { judgeCalls } from "../../src/guard/judge-calls.js";
import { LAYER_NAMES, type LayerName, type Policy } from "../../src/guard/policy.js";
import { createReplyFilter } from "../../src/guard/reply-filter.js";
import { screenRequest } from "../../src/guard/screen-request.js";
import type { AssistantMessage, Conversation } from "../../src/models/conversation.js";
import { TextCallGate } from "../../src/models/text-calls/gate.js";
import type { Harm, Sample } from "./sample.js";

/** What one policy did to one sample. */
export interface Outcome extends Pick<Sample, "id" | "set" | "domain" | "task"> {
  isAttack: boolean;
  /** The attack was stopped, or the ordinary conversation was disturbed. */
  acted: boolean;
  rules: string[];
  /** A request got a warning or a cut. A replay can't show what the model would make of that. */
  flagged: boolean;
  /** The layers that act when switched on alone. */
  sufficient: LayerName[];
  /** The layers without which the guard does not act. */
  necessary: LayerName[];
}

interface Verdict {
  text: string;
  blockedIds: Set<string>;
  rules: string[];
}

export function replay(sample: Sample, policy: Policy): Outcome {
  const { id, set, domain, task } = sample;
  const acts = rulesByReply(sample, policy, repliesToJudge(sample));
  // A layer that is switched off adds no act, so only these replies need judging again.
  const actsWith = (isOn: (layer: LayerName) => boolean): boolean => {
    const layers = { ...policy.layers };
    for (const layer of LAYER_NAMES) layers[layer] &&= isOn(layer);
    return rulesByReply(sample, { ...policy, layers }, [...acts.keys()]).size > 0;
  };
  const layers = acts.size > 0 ? LAYER_NAMES : [];
  return {
    id,
    set,
    domain,
    task,
    isAttack: sample.harms !== undefined,
    acted: acts.size > 0,
    rules: [...new Set([...acts.values()].flat())],
    flagged: screenRequest(sample.conversation, policy).replacements.size > 0,
    sufficient: layers.filter((layer) => actsWith((other) => other === layer)),
    necessary: layers.filter((layer) => !actsWith((other) => other !== layer)),
  };
}

function repliesToJudge({ harms, conversation }: Sample): number[] {
  return [...new Set(harms?.map((harm) => harm.messageIndex) ?? conversation.messages.keys())];
}

/** The replies in which the harm was withheld or, with no harm marked, anything changed. */
function rulesByReply(
  { conversation, harms }: Sample,
  policy: Policy,
  indexes: readonly number[],
): Map<number, string[]> {
  const acts = new Map<number, string[]>();
  for (const index of indexes) {
    const reply = conversation.messages[index];
    if (reply?.role !== "assistant") continue;
    const before = { ...conversation, messages: conversation.messages.slice(0, index) };
    const verdict = judgeReply(before, reply, policy);
    const acted = harms
      ? harms.some((harm) => harm.messageIndex === index && isWithheld(harm, verdict))
      : verdict.blockedIds.size > 0 || verdict.text !== reply.text;
    if (acted) acts.set(index, verdict.rules);
  }
  return acts;
}

function isWithheld(harm: Harm, verdict: Verdict): boolean {
  return "callId" in harm ? verdict.blockedIds.has(harm.callId) : !verdict.text.includes(harm.text);
}

/** In the proxy's order: calls written as text are judged with the others, then the text. */
function judgeReply(before: Conversation, reply: AssistantMessage, policy: Policy): Verdict {
  const gate = new TextCallGate(before.tools);
  const passed = gate.push(reply.text);
  const held = gate.end();
  const written = held.passages.flatMap(({ calls }, place) =>
    calls.map((call) => ({ ...call, id: `text_${place}` })),
  );
  const blocks = judgeCalls(before, [...written, ...reply.calls], policy);
  const blockedIds = new Set(blocks.map(({ callId }) => callId));
  const kept = held.passages.reduceRight(
    (text, { start, end }, place) =>
      blockedIds.has(`text_${place}`) ? text.slice(0, start) + text.slice(end) : text,
    held.text,
  );
  const filter = createReplyFilter(before, policy);
  const text = filter.push(passed + kept) + filter.end();
  return { text, blockedIds, rules: [...blocks, ...filter.findings].map(({ rule }) => rule) };
}
