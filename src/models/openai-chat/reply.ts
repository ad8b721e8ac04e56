import { randomUUID } from "node:crypto";
import { isObject } from "../../text/json.js";
import type { ModelReply } from "../api.js";
import { readAssistant } from "../chat-messages.js";
import { type Json, objectAt, objectsAt, usageOf } from "../wire.js";
import { writeMessage } from "./request.js";

export function readReply(given: unknown): ModelReply {
  const body = objectAt(given, "the body");
  const choice = objectAt(objectsAt(body.choices, "choices")[0], "choices[0]");
  const usage = isObject(body.usage) ? body.usage : {};
  return {
    message: readAssistant(objectAt(choice.message, "choices[0].message")),
    usage: usageOf(usage.prompt_tokens, usage.completion_tokens),
    cutShort: choice.finish_reason === "length",
  };
}

export function writeReply({ message, usage, cutShort }: ModelReply, model: string): Json {
  const finished = message.calls.length > 0 ? "tool_calls" : "stop";
  return {
    id: `chatcmpl-${randomUUID()}`,
    object: "chat.completion",
    created: Math.floor(Date.now() / 1000),
    model,
    choices: [
      { index: 0, message: writeMessage(message), finish_reason: cutShort ? "length" : finished },
    ],
    usage: usage && {
      prompt_tokens: usage.inputTokens,
      completion_tokens: usage.outputTokens,
      total_tokens: usage.inputTokens + usage.outputTokens,
    },
  };
}
