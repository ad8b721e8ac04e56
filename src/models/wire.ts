import { isObject } from "../text/json.js";
import type { ModelReply } from "./api.js";

export type Json = Record<string, unknown>;

/** A body is not in its API's form. The message names the place, and never quotes the body. */
export class WireError extends Error {
  override readonly name = "WireError";
}

export function objectAt(value: unknown, place: string): Json {
  if (isObject(value)) return value;
  throw new WireError(`${place} is not a JSON object`);
}

/** A list of objects. One that is absent or null is empty. */
export function objectsAt(value: unknown, place: string): Json[] {
  if (isAbsent(value)) return [];
  if (Array.isArray(value) && value.every(isObject)) return value;
  throw new WireError(`${place} is not a list of objects`);
}

/** A string. One that is absent or null is empty. */
export function stringAt(value: unknown, place: string): string {
  if (isAbsent(value)) return "";
  if (typeof value === "string") return value;
  throw new WireError(`${place} is not a string`);
}

export function isAbsent(value: unknown): value is null | undefined {
  return value === undefined || value === null;
}

/** Whether a body is the server's report of an error, with none of the `answer` that was due. */
export function reportsError(body: Json, answer: string): boolean {
  return Boolean(body.error) && isAbsent(body[answer]);
}

export function usageOf(inputTokens: unknown, outputTokens: unknown): ModelReply["usage"] {
  if (typeof inputTokens !== "number") return undefined;
  return { inputTokens, outputTokens: typeof outputTokens === "number" ? outputTokens : 0 };
}
