import { restringify } from "../../models/json-source.js";
import type { Json } from "../../models/wire.js";
import { isObject } from "../../text/json.js";
import type { Frame } from "./frame.js";

export const INVALID_REQUEST = -32600;
export const INTERNAL_ERROR = -32603;

export function errorAnswer(id: unknown, code: number, message: string): Json {
  return { jsonrpc: "2.0", id, error: { code, message } };
}

/** A tool error, which the model gets to read, wherever the request's result may be one. */
export function denial({ id, method, params }: Json, text: string): Json {
  if (method !== "tools/call" || !isObject(params) || params.task !== undefined) {
    return errorAnswer(id, INVALID_REQUEST, text);
  }
  const isStateless =
    isObject(params._meta) && "io.modelcontextprotocol/protocolVersion" in params._meta;
  const result = { content: [{ type: "text", text }], isError: true };
  return {
    jsonrpc: "2.0",
    id,
    result: isStateless ? { resultType: "complete", ...result } : result,
  };
}

/** A line in the frame's own form, in which what is shared with it keeps its very text. */
export function lineOf({ text, value }: Frame, messages: readonly Json[]): string | undefined {
  if (messages.length === 0) return undefined;
  return `${restringify(text, value, Array.isArray(value) ? messages : messages[0]).trim()}\n`;
}
