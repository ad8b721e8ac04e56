import { pipeline } from "node:stream/promises";
import type { Exchange } from "./exchange.js";
import type { Failure } from "./failure.js";
import { endToEnd } from "./headers.js";
import type { UpstreamReply } from "./upstream.js";

/** Passes a request and its reply on unread. `reason` is why one that should be judged is not. */
export async function forward(exchange: Exchange, reason?: Failure, bytes?: Buffer): Promise<void> {
  const { request } = exchange;
  const hasBody = "content-length" in request.headers || "transfer-encoding" in request.headers;
  const reply = await exchange.send(exchange.headers(), bytes ?? (hasBody ? request : undefined));
  exchange.record("forwarded", reply.statusCode, reason);
  await passOn(exchange, reply);
}

export async function passOn({ response }: Exchange, reply: UpstreamReply): Promise<void> {
  response.writeHead(reply.statusCode, endToEnd(reply.headers));
  await pipeline(reply.body, response);
}
