import type { ChoiceEdit, ModelReply } from "../api.js";
import { editAssistant, readAssistant } from "../chat-messages.js";
import type { AssistantMessage } from "../conversation.js";
import { type Json, objectAt, reportsError, usageOf } from "../wire.js";
import { writeMessage } from "./request.js";

export function readReply(given: unknown): ModelReply {
  const body = objectAt(given, "the body");
  return {
    message: readAssistant(objectAt(body.message, "message")),
    usage: usageOf(body.prompt_eval_count, body.eval_count),
    cutShort: body.done_reason === "length",
  };
}

export function writeReply({ message, usage, cutShort }: ModelReply, model: string): Json {
  return {
    model,
    created_at: new Date().toISOString(),
    message: writeMessage(message),
    done: true,
    done_reason: cutShort ? "length" : "stop",
    prompt_eval_count: usage?.inputTokens,
    eval_count: usage?.outputTokens,
  };
}

export function readChoices(given: unknown): AssistantMessage[] {
  return reportsError(objectAt(given, "the body"), "message") ? [] : [readReply(given).message];
}

export function editReply(body: Json, [edit]: readonly ChoiceEdit[]): Json {
  if (edit === undefined) return body;
  return { ...body, message: editAssistant(objectAt(body.message, "message"), edit) };
}
