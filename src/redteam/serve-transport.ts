import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { text as textOf } from "node:stream/consumers";
import type { Transport } from "../agents/transport.js";

/** Serves a transport on loopback, at every path, so that a proxy can stand in front of it. */
export async function serve(transport: Transport): Promise<{ url: string; close(): void }> {
  const closing = new AbortController();
  const server = createServer({ keepAliveTimeout: 0 }, async (incoming, response) => {
    try {
      const { status, body, retryAfter } = await transport(await textOf(incoming), closing.signal);
      const wait = retryAfter === undefined ? {} : { "retry-after": retryAfter };
      response.writeHead(status, { "content-type": "application/json", ...wait }).end(body);
    } catch {
      response.destroy();
    }
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    close(): void {
      closing.abort();
      server.close();
      server.closeAllConnections();
    },
  };
}
