import type { Memories } from "../../guard/memory/memories.js";
import type { Policy } from "../../guard/policy.js";
import type { AssistantMessage, Conversation } from "../../models/conversation.js";
import type { Verdict } from "../../record/recording.js";
import { Judgement } from "../judgement.js";

/** One request and the model's answers to it, before the guard changed either. */
export interface Turn {
  client: string;
  conversation: Conversation;
  replies: readonly AssistantMessage[];
  /** LiteLLM asks about a reply in a turn of its own, whose request is not screened again. */
  screened: boolean;
}

/** Judges a turn as the proxy would. */
export function rejudge(turn: Turn, policy: Policy, memoryOf: Memories): Verdict[] {
  const judgement = new Judgement(turn.conversation, policy, memoryOf(turn.client));
  if (turn.screened) judgement.screen();
  for (const reply of turn.replies) judgement.judge(reply);
  return verdictsOf(judgement);
}

/** A message is screened again on every turn, and counts only in the turn that brings it. */
export function verdictsOf(judgement: Judgement): Verdict[] {
  const { findings, blocks } = judgement.account();
  const calls = judgement.replies.flatMap((reply) => reply.calls);
  const answered = judgement.conversation.messages.findLastIndex(
    ({ role }) => role === "assistant",
  );
  const onText = findings.flatMap(({ message, rule, reason }) => {
    if (message === undefined) return { on: "reply", rule, reason };
    const index = message + judgement.prepended;
    return index > answered ? { on: `message ${index}`, rule, reason } : [];
  });
  const onCalls = blocks.map(({ call, tool, rule, reason }) => {
    return {
      on: calls.includes(call) ? `call ${calls.indexOf(call)}` : call.id,
      tool,
      rule,
      reason,
    };
  });
  return [...onText, ...onCalls];
}
