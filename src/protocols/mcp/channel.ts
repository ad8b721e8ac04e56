import type { IncomingHttpHeaders } from "node:http";
import type { Json } from "../json.js";

/** The most that one reply may hold, in millions of characters, with all that comes before it. */
export const REPLY_LIMIT_M = 16;
export const REPLY_LIMIT = REPLY_LIMIT_M * 1e6;

export interface Outgoing {
  text: string;
  /** The id of the response to wait for. Without one, only HTTP has anything to wait for. */
  id?: number;
  headers: Readonly<Record<string, string>>;
  method?: "POST" | "GET" | "DELETE";
  /** Stops the wait. */
  signal: AbortSignal;
}

export interface Incoming {
  message?: Json;
  /** An HTTP body that is not a JSON-RPC response. */
  text?: string;
  status?: number;
  headers?: IncomingHttpHeaders;
  sessionId?: string;
  /** Why no answer came. */
  lost?: string;
}

/** A way to send any text, valid or not, to an MCP server. No fault of the server makes it throw. */
export interface Channel {
  send(outgoing: Outgoing): Promise<Incoming>;
  /** Why the channel is of no more use: the server died, flooded, redirected or is not there. */
  broken(): string | undefined;
  close(): Promise<void>;
}

export interface Listeners {
  /** A request or a notification from the server. */
  onMessage(message: Json): void;
  /** A line on standard output that is not JSON-RPC. */
  onNoise(line: string): void;
}

export function isResponse(message: Json): boolean {
  return "result" in message || "error" in message;
}
