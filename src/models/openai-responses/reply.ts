import { randomBytes } from "node:crypto";
import { isObject } from "../../text/json.js";
import { type ChoiceEdit, type ModelReply, partsOf } from "../api.js";
import { spread } from "../blocks/spread.js";
import type { AssistantMessage } from "../conversation.js";
import { type Json, objectAt, objectsAt, reportsError, usageOf, WireError } from "../wire.js";
import { isCall } from "./calls.js";
import * as items from "./items.js";

export function readReply(given: unknown): ModelReply {
  const body = objectAt(given, "the body");
  const usage = isObject(body.usage) ? body.usage : {};
  return {
    message: items.readAssistant(outputOf(body)),
    usage: usageOf(usage.input_tokens, usage.output_tokens),
    cutShort: body.status === "incomplete",
  };
}

export function writeReply({ message, usage, cutShort }: ModelReply, model: string): Json {
  const said = message.text === "" ? [] : [items.writeMessage(message.text)];
  return {
    id: `resp_${randomBytes(12).toString("hex")}`,
    object: "response",
    created_at: Math.floor(Date.now() / 1000),
    model,
    status: cutShort ? "incomplete" : "completed",
    incomplete_details: cutShort ? { reason: "max_output_tokens" } : null,
    error: null,
    output: [...said, ...items.writeCalls(message)],
    usage: usage && {
      input_tokens: usage.inputTokens,
      output_tokens: usage.outputTokens,
      total_tokens: usage.inputTokens + usage.outputTokens,
    },
  };
}

export function readChoices(given: unknown): AssistantMessage[] {
  const body = objectAt(given, "the body");
  const isEmpty = Array.isArray(body.output) && body.output.length === 0;
  return reportsError(body, "output") || (body.error && isEmpty) ? [] : [readReply(body).message];
}

export function countUnread(body: Json): number {
  return objectsAt(body.output, "output").filter((item) => items.kindOf(item) === "unread").length;
}

export function editReply(body: Json, [edit]: readonly ChoiceEdit[]): Json {
  if (edit === undefined) return body;
  const { said, notice } = partsOf(edit);
  const output = outputOf(body);
  const texts = spread(output.flatMap(items.contentOf).map(items.textOf), said).values();
  let position = 0;
  const edited = output.map((item): Json[] => {
    if (isCall(item)) return edit.blocked.has(position++) ? [] : [item];
    return [items.withTexts(item, () => texts.next().value ?? "")];
  });
  const first = output.findIndex(isCall);
  if (notice) edited.splice(first < 0 ? output.length : first, 0, [items.writeMessage(notice)]);
  return items.withOutput(body, edited.flat());
}

function outputOf(body: Json): Json[] {
  if (!Array.isArray(body.output)) throw new WireError("output is not a list");
  const output = objectsAt(body.output, "output");
  for (const item of output) items.kindOf(item);
  return output;
}
