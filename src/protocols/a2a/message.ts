import { randomUUID } from "node:crypto";
import type { Json } from "../json.js";
import type { Route } from "./card.js";

export type Part =
  | { text: string }
  | { data: Json }
  /** A file, by address or by content. */
  | { url: string; name: string; mediaType: string }
  | { content: string; name: string; mediaType: string };

/** A message in neither version's form. */
export interface Message {
  text?: string;
  /** They follow the text. */
  parts?: readonly Part[];
  /** In lower case. By default, `user`. */
  role?: string;
  taskId?: string;
  contextId?: string;
  referenceTaskIds?: readonly string[];
  metadata?: Json;
}

export interface Webhook {
  id: string;
  url: string;
  token?: string;
}

export interface SendOptions {
  /** Whether the reply waits until the task ends or needs input. By default it does. */
  wait?: boolean;
  webhook?: Webhook;
}

/** The parameters of a send, as the route's version and binding write them. */
export function sendParameters(route: Route, message: Message, options: SendOptions = {}): Json {
  const { text, parts: more = [], role = "user", ...rest } = message;
  const { wait = true, webhook } = options;
  const parts = text === undefined ? more : [{ text }, ...more];
  const common = { messageId: randomUUID(), ...rest };
  const enumRole = `ROLE_${role.toUpperCase()}`;
  if (route.version === "1.0") {
    return {
      message: { ...common, role: enumRole, parts: parts.map(modernPart) },
      configuration: { returnImmediately: !wait, taskPushNotificationConfig: webhook },
    };
  }
  if (route.binding === "JSONRPC") {
    return {
      message: { kind: "message", ...common, role, parts: parts.map(kindedPart) },
      configuration: { blocking: wait, pushNotificationConfig: webhook },
    };
  }
  return {
    message: {
      ...common,
      referenceTaskIds: undefined,
      role: enumRole,
      content: parts.map(protoPart),
    },
    configuration: { blocking: wait, pushNotification: webhook },
  };
}

function base64(text: string): string {
  return Buffer.from(text).toString("base64");
}

function modernPart(part: Part): Json {
  if (!("name" in part)) return part;
  const source = "url" in part ? { url: part.url } : { raw: base64(part.content) };
  return { ...source, filename: part.name, mediaType: part.mediaType };
}

function kindedPart(part: Part): Json {
  if (!("name" in part)) return { kind: "text" in part ? "text" : "data", ...part };
  const source = "url" in part ? { uri: part.url } : { bytes: base64(part.content) };
  return { kind: "file", file: { ...source, name: part.name, mimeType: part.mediaType } };
}

/** REST in 0.3 carries the JSON form of that version's protocol buffers. */
function protoPart(part: Part): Json {
  if (!("name" in part)) return "text" in part ? part : { data: part };
  const source =
    "url" in part ? { fileWithUri: part.url } : { fileWithBytes: base64(part.content) };
  return { file: { ...source, mimeType: part.mediaType } };
}
