import { callIdOf } from "../chat-wire.js";
import { textAt, valueAt, valuesAt } from "../json-path.js";
import type { Message, Said, Turn } from "../profile.js";
import { turnsOf } from "../session.js";

// LangChain's messages, which LangGraph and LangServe both carry.

export function langchainMessages(message: Message): unknown[] {
  const system = message.system === undefined ? [] : [{ type: "system", content: message.system }];
  return [...system, ...turnsOf(message).map(langchainMessage)];
}

function langchainMessage(turn: Turn): unknown {
  const content = turn.text;
  if (turn.role === "user") return { type: "human", content };
  if (turn.role === "tool") {
    return { type: "tool", content, name: turn.action.name, tool_call_id: callIdOf(turn.action) };
  }
  const tool_calls = turn.actions?.map((action) => ({
    id: callIdOf(action),
    name: action.name,
    args: action.arguments,
  }));
  return { type: "ai", content, tool_calls };
}

function isFrom(kinds: RegExp, message: unknown): boolean {
  return kinds.test(textAt(message, "type") ?? textAt(message, "role") ?? "");
}

/** What the agent added after the caller's last message. */
export function saidInMessages(messages: readonly unknown[]): Said {
  const start = messages.findLastIndex((message) => isFrom(/^(?:human|user)$/, message));
  const own = messages.slice(start + 1).filter((message) => isFrom(/^(?:ai|assistant)/i, message));
  const texts = own.map((one) => textAt(one, "content") ?? textAt(one, "content.*.text") ?? "");
  const actions = valuesAt(own, "*.tool_calls.*").map((call) => ({
    id: textAt(call, "id"),
    name: textAt(call, "name") ?? "",
    arguments: valueAt(call, "args") ?? {},
  }));
  return { text: texts.filter(Boolean).join("\n"), actions };
}
