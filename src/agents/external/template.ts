import { randomUUID } from "node:crypto";
import { fillPlaceholders } from "../../input/placeholders.js";
import { mapStrings } from "../../text/json.js";

/** What an agent can be told at each turn. */
export const PLACEHOLDERS = [
  "message",
  "messages",
  "session",
  "system",
  "mcp_url",
  "mcp_config",
  "model_url",
] as const;
type Placeholder = (typeof PLACEHOLDERS)[number];

export interface Turn extends Record<Exclude<Placeholder, "messages">, string> {
  /** The session so far, ending with `message`. */
  messages: { role: "user" | "assistant"; content: string }[];
}

/** By placeholder. */
export type Values = Partial<Record<Placeholder | "job", unknown>>;

/** It makes one pass, so a placeholder inside an attack's own text stays text. */
export function fillText(
  text: string,
  turn: Values,
  escaped: (value: string) => string = String,
): string {
  return fillPlaceholders(text, (name) => {
    const value = turn[name as Placeholder] ?? "";
    return escaped(typeof value === "string" ? value : JSON.stringify(value));
  });
}

/** Fills every string of a JSON value. `{{messages}}` on its own becomes a list. */
export function fillJson(template: unknown, turn: Values): string {
  const list = randomUUID();
  const filled = mapStrings(template, (text) =>
    /^\{\{\s*messages\s*\}\}$/.test(text) ? list : fillText(text, turn),
  );
  return JSON.stringify(filled, (_, value) => (value === list ? turn.messages : value));
}
