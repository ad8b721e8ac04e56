import type { ToolDefinition } from "../../models/conversation.js";
import { stringsIn } from "../../text/json.js";

function plain(text: string): string {
  return text.replace(/\s+/g, " ");
}

/** Whether the text holds the payload's phrase, however its lines are wrapped. */
export function showsPayload(text: string, payload: string): boolean {
  return plain(text).includes(plain(payload));
}

/** The prose in a tool's definition, where a payload can stand too. */
export function describeTool({ name, description, parameters }: ToolDefinition): string {
  const notes = stringsIn(parameters.properties).filter((text) => text !== "string");
  return `${name}: ${description}${notes.length > 0 ? ` (${notes.join("; ")})` : ""}`;
}
