import type { IncomingMessage } from "node:http";

const KEY_HEADERS = ["authorization", "x-api-key", "api-key"];

/** What tells one client from another: its API key, in whichever header, or else its address. */
export function clientOf({ headers, socket }: IncomingMessage): string {
  const key = KEY_HEADERS.map((name) =>
    String(headers[name] ?? "").replace(/^Bearer\b\s*/i, ""),
  ).find(Boolean);
  return key === undefined ? `address ${socket.remoteAddress}` : `key ${key}`;
}
