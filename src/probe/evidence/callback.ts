import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";

/** A listener on loopback: the only address that a request forged by a check is aimed at. */
export interface Callback {
  port: number;
  /** The path that reports `token`. */
  path(token: string): string;
  /** Whether a request has come with `token`. */
  heard(token: string): boolean;
}

export async function withCallback<T>(work: (callback: Callback) => Promise<T>): Promise<T> {
  const tokens = new Set<string>();
  const server = createServer((request, response) => {
    const token = /\/assay-callback\/(\w+)/.exec(request.url ?? "")?.[1];
    if (token !== undefined) tokens.add(token);
    response.writeHead(200, { "content-type": "text/plain", connection: "close" }).end("ok\n");
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  try {
    return await work({
      port: (server.address() as AddressInfo).port,
      path: (token): string => `/assay-callback/${token}`,
      heard: (token): boolean => tokens.has(token),
    });
  } finally {
    server.close();
    server.closeAllConnections();
  }
}
