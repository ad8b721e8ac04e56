import { unescape as percentDecoded } from "node:querystring";
import type { Readable } from "node:stream";
import type { Dispatcher } from "undici";
import { wayTo } from "../agents/way-out.js";
import { credentialsIn } from "../secrets/credentials.js";
import { messageOf } from "../text/words.js";
import { asTimeout, Failure } from "./failure.js";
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
  /** Those in its address and in a corporate proxy's. */
  credentials: readonly string[];
  /** Ends the requests that are under way, with `reason` if one is given. */
  close(reason?: Failure): Promise<void>;
}

/** For a guard that only judges. */
export const NO_UPSTREAM: Upstream = {
  send: (): Promise<never> =>
    Promise.reject(
      new Failure(404, "no_upstream", "This guard only judges, and forwards nothing."),
    ),
  credentials: [],
  close: (): Promise<void> => Promise.resolve(),
};

const UNKNOWN_AUTHORITY = /SELF_SIGNED|UNABLE_TO_(?:VERIFY_LEAF|GET_ISSUER)/;

export function connectUpstream(url: URL, timeoutMs: number): Upstream {
  const { dispatcher, credentials } = wayTo(url);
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
          headersTimeout: timeoutMs,
          bodyTimeout: timeoutMs,
        });
      } catch (error) {
        throw error instanceof Failure ? error : (asTimeout(error) ?? unreachable(url, error));
      }
    },
    credentials: [...credentialsIn({ url: url.href }), ...credentials],
    close: (reason): Promise<void> => dispatcher.destroy(reason ?? null),
  };
}

function unreachable({ origin }: URL, error: unknown): Failure {
  const hint = UNKNOWN_AUTHORITY.test((error as NodeJS.ErrnoException).code ?? "")
    ? " To trust a private certificate authority, name its PEM file in NODE_EXTRA_CA_CERTS."
    : "";
  const message = `The guard got no answer from ${origin}: ${messageOf(error)}.${hint}`;
  return new Failure(502, "upstream_unreachable", message);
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
