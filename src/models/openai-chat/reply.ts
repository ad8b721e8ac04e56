import { randomUUID } from "node:crypto";
import { isObject } from "../../text/json.js";
import type { ChoiceEdit, ModelReply } from "../api.js";
import { editAssistant, readAssistant } from "../chat-messages.js";
import type { AssistantMessage } from "../conversation.js";
import { type Json, objectAt, objectsAt, reportsError, usageOf, WireError } from "../wire.js";
import { writeMessage } from "./request.js";

export function readReply(given: unknown): ModelReply {
  const body = objectAt(given, "the body");
  const choice = objectAt(objectsAt(body.choices, "choices")[0], "choices[0]");
  const usage = isObject(body.usage) ? body.usage : {};
  return {
    message: readAssistant(messageOf(choice)),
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

export function readChoices(given: unknown): AssistantMessage[] {
  const body = objectAt(given, "the body");
  if (reportsError(body, "choices")) return [];
  if (!Array.isArray(body.choices)) throw new WireError("choices is not a list");
  return objectsAt(body.choices, "choices").map((choice) => readAssistant(messageOf(choice)));
}

export function editReply(body: Json, edits: readonly ChoiceEdit[]): Json {
  const choices = objectsAt(body.choices, "choices").map((choice, index) => {
    const edit = edits[index];
    const original = messageOf(choice);
    const message = edit ? editAssistant(original, edit) : original;
    if (message === original) return choice;
    return {
      ...choice,
      message,
      // They spell out the tokens that were taken away.
      logprobs: choice.logprobs && null,
      finish_reason: finishReason(choice.finish_reason, readAssistant(message).calls.length),
    };
  });
  return { ...body, choices };
}

/** The finish reason of an edited choice, which has `calls` left. */
export function finishReason(given: unknown, calls: number): unknown {
  if (calls > 0) return given || "tool_calls";
  return given === "length" || given === "content_filter" ? given : "stop";
}

/** Azure sends no message when its own filter stops a choice. */
export function messageOf(choice: Json): Json {
  const stopped = choice.finish_reason === "content_filter" ? {} : undefined;
  return objectAt(choice.message ?? stopped, "a choice's message");
}
