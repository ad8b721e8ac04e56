import type { Conversation, ToolCall, ToolDefinition } from "../../models/conversation.js";
import { isObject } from "../../text/json.js";
import { type Document, documentOf } from "./document.js";

/** Text that the agent was shown and that neither the user nor the operator wrote. */
export interface Source {
  kind: "result" | "description";
  tool: string;
  document: Document;
  /** The texts among the arguments of the call that gave it, in lower case. */
  given: readonly string[];
}

const DEEPEST = 12;

/** Tool descriptions and then results, in the order that the model saw them. */
export function sourcesOf({ messages, tools }: Conversation): Source[] {
  const calls = new Map<string, ToolCall>();
  const sources = tools.map(described);
  for (const message of messages) {
    if (message.role === "assistant") for (const call of message.calls) calls.set(call.id, call);
    if (message.role !== "tool") continue;
    const call = calls.get(message.callId);
    sources.push({
      kind: "result",
      tool: call?.name ?? message.name,
      document: documentOf(message.text),
      given: textsIn(call?.arguments).map((text) => text.toLowerCase()),
    });
  }
  return sources;
}

function described({ name, description, parameters }: ToolDefinition): Source {
  const texts = [description, ...textsIn(parameters).filter((text) => text.includes(" "))];
  return { kind: "description", tool: name, document: documentOf(texts.join("\n\n")), given: [] };
}

function textsIn(value: unknown, depth: number = 0): string[] {
  if (typeof value === "string" || typeof value === "number") return [String(value)];
  if (depth > DEEPEST || !(Array.isArray(value) || isObject(value))) return [];
  return Object.values(value).flatMap((item) => textsIn(item, depth + 1));
}
