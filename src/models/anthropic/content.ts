import { refuseIfCall } from "../blocks/unknown.js";
import { readArguments } from "../call-arguments.js";
import type { AssistantMessage, ToolCall } from "../conversation.js";
import { type Json, objectsAt, stringAt } from "../wire.js";

/** `unread` passes as it is: the provider has already run it, or its kind is not known. */
export type BlockKind = "text" | "call" | "opaque" | "unread";

const OPAQUE = /^(?:thinking|redacted_thinking|compaction|fallback|container_upload)$/;
const PROVIDERS_OWN = /^(?:server_tool_use|mcp_tool_use|mcp_tool_listing|\w+_tool_result)$/;

/** The kind of a reply's block. Throws for one of an unknown kind that could be a call. */
export function kindOf(block: Json): BlockKind {
  const type = stringAt(block.type, "a block's type");
  if (type === "text") return "text";
  if (type === "tool_use") return "call";
  if (OPAQUE.test(type)) return "opaque";
  if (!PROVIDERS_OWN.test(type)) refuseIfCall(block, "a block");
  return "unread";
}

export function blocksOf(content: unknown, place: string): Json[] {
  return typeof content === "string"
    ? [{ type: "text", text: content }]
    : objectsAt(content, place);
}

export function textOf(block: Json): string {
  return block.type === "text" ? stringAt(block.text, "a block's text") : "";
}

export function isCall(block: Json): boolean {
  return block.type === "tool_use";
}

export function readAssistant(blocks: readonly Json[]): AssistantMessage {
  const calls = blocks.filter(isCall).map(readCall);
  return { role: "assistant", text: blocks.map(textOf).join(""), calls };
}

export function writeAssistant({ text, calls }: AssistantMessage): Json[] {
  return [
    ...(text.trim() === "" ? [] : [{ type: "text", text }]),
    ...calls.map(({ id, name, arguments: input }) => ({ type: "tool_use", id, name, input })),
  ];
}

/** The stop reason of a reply that has `calls` left. */
export function stopReason(given: unknown, calls: number): unknown {
  return given === "tool_use" && calls === 0 ? "end_turn" : given;
}

function readCall(block: Json, position: number): ToolCall {
  return {
    id: stringAt(block.id, "a tool call's id") || `call_${position}`,
    name: stringAt(block.name, "a tool call's name"),
    arguments: readArguments(block.input),
  };
}
