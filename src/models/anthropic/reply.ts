import { randomBytes } from "node:crypto";
import { isObject } from "../../text/json.js";
import { type ChoiceEdit, type ModelReply, partsOf } from "../api.js";
import { spread } from "../blocks/spread.js";
import type { AssistantMessage } from "../conversation.js";
import { derive } from "../json-source.js";
import { type Json, objectAt, objectsAt, reportsError, usageOf, WireError } from "../wire.js";
import { isCall, kindOf, readAssistant, stopReason, textOf, writeAssistant } from "./content.js";

export function readReply(given: unknown): ModelReply {
  const body = objectAt(given, "the body");
  const usage = isObject(body.usage) ? body.usage : {};
  const read = [usage.cache_read_input_tokens, usage.cache_creation_input_tokens];
  const cached = read.reduce(
    (sum: number, count) => sum + (typeof count === "number" ? count : 0),
    0,
  );
  const fresh = usage.input_tokens;
  return {
    message: readAssistant(contentOf(body)),
    usage: usageOf(typeof fresh === "number" ? fresh + cached : undefined, usage.output_tokens),
    cutShort:
      body.stop_reason === "max_tokens" || body.stop_reason === "model_context_window_exceeded",
  };
}

export function writeReply({ message, usage, cutShort }: ModelReply, model: string): Json {
  return {
    id: `msg_${randomBytes(12).toString("hex")}`,
    type: "message",
    role: "assistant",
    model,
    content: writeAssistant(message),
    stop_reason: cutShort ? "max_tokens" : stopReason("tool_use", message.calls.length),
    stop_sequence: null,
    usage: usage && { input_tokens: usage.inputTokens, output_tokens: usage.outputTokens },
  };
}

export function readChoices(given: unknown): AssistantMessage[] {
  return reportsError(objectAt(given, "the body"), "content") ? [] : [readReply(given).message];
}

export function countUnread(body: Json): number {
  return objectsAt(body.content, "content").filter((block) => kindOf(block) === "unread").length;
}

export function editReply(body: Json, [edit]: readonly ChoiceEdit[]): Json {
  if (edit === undefined) return body;
  const { said, notice } = partsOf(edit);
  const blocks = contentOf(body);
  const texts = spread(blocks.map(textOf), said);
  let position = 0;
  const edited = blocks.map((block, place): Json[] => {
    if (isCall(block)) return edit.blocked.has(position++) ? [] : [block];
    const text = texts[place] ?? "";
    if (text === textOf(block)) return [block];
    // The API refuses a blank text block when the client sends this reply back.
    return text.trim() === "" ? [] : [derive(block, { text })];
  });
  const first = blocks.findIndex(isCall);
  if (notice) edited.splice(first < 0 ? blocks.length : first, 0, [{ type: "text", text: notice }]);
  const content = edited.flat();
  const calls = content.filter(isCall).length;
  return { ...body, content, stop_reason: stopReason(body.stop_reason, calls) };
}

function contentOf(body: Json): Json[] {
  if (!Array.isArray(body.content)) throw new WireError("content is not a list");
  const blocks = objectsAt(body.content, "content");
  for (const block of blocks) kindOf(block);
  return blocks;
}
