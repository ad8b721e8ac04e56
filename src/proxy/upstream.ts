import { unescape as percentDecoded } from "node:querystring";
import type { Readable } from "node:stream";
import type { Dispatcher } from "undici";
import { modelDispatcher } from "../models/dispatcher.js";
import { messageOf } from "../text/words.js";
import { Failure } from "./failure.js";
import type { Headers } from "./headers.js";

export interface Outgoing {
  method: string;
  /** The client's path and query. */
  target: string;
  headers: Headers;
  body: Buffer | Readable | undefined;
  signal: AbortSignal;
}

export type UpstreamReply = Dispatcher.ResponseData;

export interface Upstream {
  send(request: Outgoing): Promise<UpstreamReply>;
  close(): Promise<void>;
}

export function connectUpstream(url: URL): Upstream {
  const dispatcher = modelDispatcher();
  const login = Buffer.from(percentDecoded(`${url.username}:${url.password}`)).toString("base64");
  const own = url.username || url.password ? { authorization: `Basic ${login}` } : {};
  return {
    async send({ target, headers, ...request }: Outgoing): Promise<UpstreamReply> {
      const address = { origin: url.origin, path: upstreamPath(url, target) };
      try {
        return await dispatcher.request({
          ...request,
          ...address,
          headers: { ...own, ...headers },
        });
      } catch (error) {
        const message = `The guard got no answer from ${url.origin}: ${messageOf(error)}.`;
        throw new Failure(502, "upstream_unreachable", message);
      }
    },
    close: (): Promise<void> => dispatcher.destroy(),
  };
}

/** The client's path under the upstream's own, with no part said twice. */
export function upstreamPath({ pathname, search }: URL, target: string): string {
  const base = pathname.replace(/\/+$/, "");
  const query = search && (target.includes("?") ? `&${search.slice(1)}` : search);
  if (target.startsWith(`${base}/`)) return target + query;
  // Providers give their address with /v1, which the client's path may bring itself.
  const hasOwnRoot = /^[^?]*\/(?:v1|api)\//.test(target);
  return (hasOwnRoot ? base.replace(/\/v1$/, "") : base) + target + query;
}
