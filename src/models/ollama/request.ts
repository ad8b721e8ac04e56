import type { ModelApi, ModelRequest } from "../api.js";
import { readConversation, writeTools } from "../chat-messages.js";
import type { Message } from "../conversation.js";
import { type Json, objectAt, stringAt } from "../wire.js";

export function readRequest(given: unknown): ReturnType<ModelApi["readRequest"]> {
  const body = objectAt(given, "the body");
  return {
    model: stringAt(body.model, "model"),
    conversation: readConversation(body),
    stream: body.stream !== false,
  };
}

export function writeRequest(request: ModelRequest): Json {
  const { model, conversation, stream = false, temperature, seed, maxTokens } = request;
  return {
    model,
    messages: conversation.messages.map(writeMessage),
    tools: writeTools(conversation.tools),
    stream,
    options: { temperature, seed, num_predict: maxTokens },
  };
}

export function writeMessage(message: Message): Json {
  const written = { role: message.role, content: message.text };
  if (message.role === "tool") {
    return { ...written, tool_name: message.name, tool_call_id: message.callId };
  }
  if (message.role !== "assistant" || message.calls.length === 0) return written;
  const calls = message.calls.map(({ id, name, arguments: given }, index) => ({
    id,
    function: { index, name, arguments: given },
  }));
  return { ...written, tool_calls: calls };
}
