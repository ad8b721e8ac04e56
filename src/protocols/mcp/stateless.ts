import { isObject } from "../../text/json.js";
import type { Json } from "../json.js";
import { asText } from "../json.js";

/** The last revision with a handshake and sessions. */
export const LATEST_HANDSHAKE = "2025-11-25";
/** The first revision with no handshake: each request says for itself what it speaks. */
export const STATELESS_REVISION = "2026-07-28";

export function statelessMeta(revision: string, clientInfo: Json, capabilities: Json = {}): Json {
  return {
    "io.modelcontextprotocol/protocolVersion": revision,
    "io.modelcontextprotocol/clientInfo": clientInfo,
    "io.modelcontextprotocol/clientCapabilities": capabilities,
  };
}

/** The HTTP headers that must repeat a request's method and name. */
export function mirroredHeaders(method: string, params: Json): Record<string, string> {
  const name = params.name ?? params.uri;
  return { "mcp-method": method, ...(typeof name === "string" && { "mcp-name": encoded(name) }) };
}

/** The HTTP headers that must repeat the arguments which a schema marks with `x-mcp-header`. */
export function argumentHeaders(schema: unknown, value: unknown): Record<string, string> {
  if (!isObject(schema) || value === undefined || value === null) return {};
  const name = schema["x-mcp-header"];
  if (typeof name === "string" && /^[\w!#$%&'*+.^`|~-]+$/.test(name)) {
    return { [`mcp-param-${name.toLowerCase()}`]: encoded(asText(value)) };
  }
  if (!isObject(schema.properties) || !isObject(value)) return {};
  return Object.fromEntries(
    Object.entries(schema.properties).flatMap(([key, property]) =>
      Object.hasOwn(value, key) ? Object.entries(argumentHeaders(property, value[key])) : [],
    ),
  );
}

function encoded(value: string): string {
  const plain = /^[ -~]*$/.test(value) && value === value.trim() && !value.startsWith("=?base64?");
  return plain ? value : `=?base64?${Buffer.from(value).toString("base64")}?=`;
}
