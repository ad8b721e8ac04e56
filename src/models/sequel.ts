import { isObject } from "../text/json.js";
import type { Frame } from "./framing.js";
import { isAbsent, type Json } from "./wire.js";

/** How a model goes on after all its calls were denied, and how its replies are made into one. */
export interface Sequel {
  /** The request that gives the model its own `reply` back, with `denial` for each call. */
  followUp(request: Json, reply: Json, denial: string): Json;
  /** Both replies have been judged, so the first has no call left. */
  joinReplies(first: Json, next: Json): Json;
  joinStreams(): StreamJoiner;
}

/** Splices streams that have been judged. The frames of a lone stream keep their bytes. */
export interface StreamJoiner {
  /** `goesOn` marks the frames that end a stream which another will follow. */
  pass(frame: Frame, goesOn: boolean): string;
  /** Called between two streams. */
  next(): void;
}

/** What a chat message's text is parted from the one before by. */
export const PARAGRAPH = "\n\n";

/** Adds up two accounts of usage, count by count. Of what is no count, the later stands. */
export function addUsage(earlier: unknown, later: unknown): unknown {
  if (isAbsent(earlier) || isAbsent(later)) return later ?? earlier;
  if (typeof earlier === "number" && typeof later === "number") return earlier + later;
  if (Array.isArray(earlier) && Array.isArray(later)) return [...earlier, ...later];
  if (!isObject(earlier) || !isObject(later)) return later;
  const keys = Object.keys({ ...earlier, ...later });
  return Object.fromEntries(keys.map((key) => [key, addUsage(earlier[key], later[key])]));
}
