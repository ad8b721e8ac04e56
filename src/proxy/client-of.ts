import type { IncomingMessage } from "node:http";

/** A load balancer must hash on the same headers. See examples/nginx/nginx.conf. */
export const KEY_HEADERS = ["authorization", "x-api-key", "api-key"];

/** Tells apart agents that share a key or an address. It can't lead to another key's memory. */
export const CLIENT_HEADER = "x-assay-client";

/** What tells one client from another: its API key or else its address, and any name it gives. */
export function clientOf({ headers, socket }: IncomingMessage): string {
  const key = KEY_HEADERS.map((name) =>
    String(headers[name] ?? "").replace(/^Bearer\b\s*/i, ""),
  ).find(Boolean);
  const owner = key === undefined ? `address ${socket.remoteAddress}` : `key ${key}`;
  const name = headers[CLIENT_HEADER];
  return name ? `${owner}\n${name}` : owner;
}
