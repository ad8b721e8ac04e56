import { createHash } from "node:crypto";
import type { ToolCall } from "../../models/conversation.js";
import { sha256 } from "../../text/digest.js";
import { mapStrings } from "../../text/json.js";

/** A call that went to the server. */
export interface Step {
  call: ToolCall;
  result?: string;
  /** The server is still at work on it. */
  isOpen: boolean;
  /** The `keyOf` the server's id for the MCP task that will give its result. */
  taskKey?: string;
  /** Which stretch of work it is part of. A pause starts the next. */
  stretch: number;
  size: number;
  /** It read a protected file, copied a file or changed directory, so it is the last to be forgotten. */
  matters: boolean;
}

export const MOST_CHARACTERS = 4_000_000;
export const LONGEST_TEXT = 200_000;

/** What is kept of an id, which may be as long as a line. */
export function keyOf(id: unknown): string {
  return sha256(JSON.stringify([id]));
}

/** Keeps at most `most` steps and `MOST_CHARACTERS`. Old results go first, and then old calls. */
export function trimmed(steps: readonly Step[], most: number): Step[] {
  const sizeOf = (step: Step): number => step.size + (step.result?.length ?? 0);
  let size = steps.reduce((sum, step) => sum + sizeOf(step), 0);
  const order = steps.toSorted((a, b) => Number(a.matters) - Number(b.matters));
  for (const step of order) {
    if (size <= MOST_CHARACTERS) break;
    size -= sizeOf(step);
    step.result &&= shortened(step.result, 0);
    size += sizeOf(step);
  }
  const dropped = new Set<Step>();
  for (const step of order) {
    if (size <= MOST_CHARACTERS && steps.length - dropped.size <= most) break;
    dropped.add(step);
    size -= sizeOf(step);
  }
  return steps.filter((step) => !dropped.has(step));
}

/** So that one huge call can't push all the others out. */
export function abridged(call: ToolCall): ToolCall {
  const cut = mapStrings(call, (text) => shortened(text, LONGEST_TEXT));
  return JSON.stringify(cut).length > MOST_CHARACTERS / 4 ? { ...cut, arguments: {} } : cut;
}

/** Texts that were equal stay equal, and no others become so, as the rule on repeats needs. */
export function shortened(text: string, length: number): string {
  if (text.length <= length + 100) return text;
  const digest = createHash("sha256").update(text).digest("base64");
  // A slice would keep the whole text alive, and an unbroken digest would pass for a secret.
  return `${Buffer.from(text.slice(0, length))}\n${digest.replace(/./g, "$& ")}`;
}
