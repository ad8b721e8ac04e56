import { randomBytes } from "node:crypto";
import { refuseIfCall } from "../blocks/unknown.js";
import type { AssistantMessage } from "../conversation.js";
import { derive } from "../json-source.js";
import { type Json, objectsAt, stringAt } from "../wire.js";
import { isCall, readCalls } from "./calls.js";

/** `unread` passes as it is: the provider has already run it, or its kind is not known. */
export type ItemKind = "message" | "call" | "opaque" | "unread";

/** How the id of a message that the guard wrote begins. The upstream has no such item. */
export const OWN_MESSAGE = "msg_assay";

const OPAQUE = /^(?:reasoning|compaction|compaction_summary|context_compaction)$/;
const PROVIDERS_OWN =
  /^(?:(?:web_search|file_search|tool_search|code_interpreter|image_generation|mcp|shell)_call|mcp_list_tools|additional_tools|program|\w+_output)$/;

/** The kind of a reply's item. Throws for one of an unknown kind that could be a call. */
export function kindOf(item: Json): ItemKind {
  const type = stringAt(item.type, "an item's type");
  if (isCall(item)) return "call";
  if (OPAQUE.test(type)) return "opaque";
  if (type === "message") {
    refuseIfCall(contentOf(item), "a part of a message");
    return "message";
  }
  if (!PROVIDERS_OWN.test(type)) refuseIfCall(item, "an item");
  return "unread";
}

/** The parts of a message. Other items have none. */
export function contentOf({ type = "message", content }: Json): Json[] {
  if (type !== "message") return [];
  if (typeof content === "string") return [{ type: "output_text", text: content }];
  return objectsAt(content, "a message's content");
}

export function textOf(part: Json): string {
  return stringAt(part.text, "a part's text");
}

/** A part or event with another text. Offsets and tokens would be false of it, or give it away. */
export function withText(holder: Json, text: string): Json {
  if (text === textOf(holder)) return holder;
  const { annotations, logprobs } = holder;
  return derive(holder, { text, annotations: annotations && [], logprobs: logprobs && [] });
}

/** A message with a text for each of its parts. */
export function withTexts(item: Json, textAt: (index: number) => string): Json {
  const parts = contentOf(item);
  const content = parts.map((part, index) => withText(part, textAt(index)));
  return content.every((part, index) => part === parts[index]) ? item : derive(item, { content });
}

export function readAssistant(items: readonly Json[]): AssistantMessage {
  const text = items.flatMap(contentOf).map(textOf).join("");
  return { role: "assistant", text, calls: readCalls(items) };
}

export function writeMessage(text: string): Json {
  return {
    id: OWN_MESSAGE + randomBytes(12).toString("hex"),
    type: "message",
    status: "completed",
    role: "assistant",
    content: [{ type: "output_text", text, annotations: [] }],
  };
}

export function writeCalls({ calls }: AssistantMessage): Json[] {
  return calls.map(({ id, name, arguments: given }) => ({
    type: "function_call",
    call_id: id,
    name,
    arguments: JSON.stringify(given),
  }));
}

/** A response with other items. Some servers repeat their text in `output_text`. */
export function withOutput(response: Json, output: readonly Json[]): Json {
  const repeats = typeof response.output_text === "string";
  return { ...response, output, ...(repeats && { output_text: readAssistant(output).text }) };
}
