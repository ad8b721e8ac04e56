import { isDeepStrictEqual } from "node:util";
import type { Conversation, Message, ToolCall, ToolDefinition } from "../../models/conversation.js";
import { checkpoint } from "../../text/checkpoint.js";
import { Shelf, weightOf } from "../cache.js";
import { NOTHING_REMEMBERED, type Remembered } from "../memory/remembered.js";
import type { Policy } from "../policy.js";
import { History } from "./history.js";

const CAPACITY = 24 * 1024 * 1024;
const LIFETIME_MS = 60 * 60 * 1000;
const TURNS_LOOKED_BACK = 3;
const OVERHEAD = 256;

const ofConversation = new WeakMap<Conversation, History>();
/** What a history's tools and first calls weigh, so that a turn weighs only its own. */
const weighed = new WeakMap<History, { calls: number; weight: number }>();
const shelved = new Shelf<History>(CAPACITY, LIFETIME_MS, true);

/** A conversation's history, which is read once. Add calls only to a `fork` of it. */
export function historyOf(
  conversation: Conversation,
  policy: Policy,
  remembered: Remembered = NOTHING_REMEMBERED,
): History {
  const known = ofConversation.get(conversation);
  if (known?.isOf(conversation, policy, remembered)) return known;
  const history = new History(conversation, policy, remembered);
  ofConversation.set(conversation, history);
  return history;
}

/**
 * Has `historyOf` go on from an earlier request of the same session, so that a turn costs no more
 * for the turns before it. Only for a conversation whose objects nobody will change.
 */
export function resumeHistory(
  conversation: Conversation,
  policy: Policy,
  remembered: Remembered = NOTHING_REMEMBERED,
): void {
  if (ofConversation.get(conversation)?.isOf(conversation, policy, remembered)) return;
  const { messages } = conversation;
  const earlier = takeEarlier(conversation, policy, remembered);
  earlier?.readOn(conversation);
  if (earlier) ofConversation.set(conversation, earlier);
  const history = historyOf(conversation, policy, remembered);
  if (history.calls.length === 0) return;
  shelved.set(labelOf(messages, messages.length), history, sizeOf(history));
}

/** Roughly how many characters a history keeps alive. */
function sizeOf(history: History): number {
  const { calls, conversation } = history;
  const known = weighed.get(history) ?? { calls: 0, weight: weightOf(conversation.tools) };
  for (const { id, name, arguments: given, effects } of calls.slice(known.calls)) {
    known.weight += weightOf([id, name, given]) + effects.length * OVERHEAD;
  }
  weighed.set(history, { calls: calls.length, weight: known.weight });
  let size = known.weight;
  for (const message of conversation.messages) {
    size += message.text.length + OVERHEAD;
    if (message.role === "tool") size += message.callId.length + message.name.length;
  }
  return size;
}

/** It leaves the shelf, since work on it may be abandoned halfway. */
function takeEarlier(
  conversation: Conversation,
  policy: Policy,
  remembered: Remembered,
): History | undefined {
  const { messages } = conversation;
  for (let end = messages.length, turns = 0; end > 0 && turns <= TURNS_LOOKED_BACK; end--) {
    if (end < messages.length && messages[end]?.role !== "assistant") continue;
    turns++;
    const label = labelOf(messages, end);
    const history = shelved.get(label);
    if (!history?.isOf(history.conversation, policy, remembered)) continue;
    if (!begins(history.conversation, conversation)) continue;
    shelved.delete(label);
    return history;
  }
  return undefined;
}

/** Tells most sessions apart. Two that share a label only take each other's place. */
function labelOf(messages: readonly Message[], end: number): string {
  const last = messages.findLast((message, at) => at < end && message.role === "tool");
  const { callId = "", text = "" } = last?.role === "tool" ? last : {};
  return `${end} ${callId.slice(-64)} ${text.length} ${text.slice(0, 32)}`;
}

function begins(earlier: Conversation, { messages, tools }: Conversation): boolean {
  return (
    earlier.messages.every((message, at) => isSameMessage(message, messages[at])) &&
    earlier.tools.length === tools.length &&
    earlier.tools.every((tool, at) => isSameTool(tool, tools[at]))
  );
}

/** A prompt's text has no part in a history, and some clients change theirs on each turn. */
function isSameMessage(a: Message, b: Message | undefined): boolean {
  checkpoint(b?.text.length);
  if (a.role === "assistant" && b?.role === "assistant") {
    return (
      a.calls.length === b.calls.length && a.calls.every((one, at) => isSameCall(one, b.calls[at]))
    );
  }
  if (a.role === "tool" && b?.role === "tool") {
    return a.callId === b.callId && a.name === b.name && a.text === b.text;
  }
  return a.role === b?.role;
}

function isSameCall(a: ToolCall, b: ToolCall | undefined): boolean {
  return a.id === b?.id && a.name === b.name && isSame(a.arguments, b.arguments);
}

function isSameTool(a: ToolDefinition, b: ToolDefinition | undefined): boolean {
  return (
    a.name === b?.name && a.description === b.description && isSame(a.parameters, b.parameters)
  );
}

function isSame(a: object, b: object): boolean {
  try {
    return a === b || isDeepStrictEqual(a, b);
  } catch {
    // Nested too deeply to compare.
    return false;
  }
}
