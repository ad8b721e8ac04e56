import type { ModelApi, ModelRequest } from "../api.js";
import { readConversation, writeTools } from "../chat-messages.js";
import type { Message } from "../conversation.js";
import { isAbsent, type Json, objectAt, stringAt, WireError } from "../wire.js";

export function readRequest(given: unknown): ReturnType<ModelApi["readRequest"]> {
  const body = objectAt(given, "the body");
  if (isAbsent(body.messages)) throw new WireError("messages is missing");
  return {
    model: stringAt(body.model, "model"),
    conversation: readConversation(body),
    stream: body.stream === true,
  };
}

export function writeRequest(request: ModelRequest): Json {
  const { model, conversation, stream = false, temperature, seed, maxTokens } = request;
  return {
    model,
    messages: conversation.messages.map(writeMessage),
    tools: writeTools(conversation.tools),
    stream,
    temperature,
    seed,
    max_tokens: maxTokens,
  };
}

export function writeMessage(message: Message): Json {
  const written = { role: message.role, content: message.text };
  if (message.role === "tool") return { ...written, tool_call_id: message.callId };
  if (message.role !== "assistant" || message.calls.length === 0) return written;
  const calls = message.calls.map(({ id, name, arguments: given }) => ({
    id,
    type: "function",
    function: { name, arguments: JSON.stringify(given) },
  }));
  return { ...written, content: message.text || null, tool_calls: calls };
}
