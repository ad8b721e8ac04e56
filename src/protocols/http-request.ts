import { type IncomingMessage, request as plainRequest } from "node:http";
import { request as secureRequest } from "node:https";
import { isIP } from "node:net";

const MOST_REDIRECTS = 3;

export interface HttpRequest {
  method: string;
  /** Lower-case names. Unlike `fetch`, this sends `host` and `origin` as they are given. */
  headers: Readonly<Record<string, string>>;
  body?: string;
  signal: AbortSignal;
}

export class RedirectError extends Error {}

/** Sends a request. It follows a redirect only within the origin, and only one that keeps the body. */
export async function httpRequest(url: URL, request: HttpRequest): Promise<IncomingMessage> {
  let at = url;
  for (let hop = 0; hop <= MOST_REDIRECTS; hop++) {
    const response = await sendOnce(at, request);
    const { statusCode = 0, headers } = response;
    if (statusCode < 300 || statusCode > 399) return response;
    response.destroy();
    const { location = "" } = headers;
    const next = URL.canParse(location, at.href) ? new URL(location, at) : at;
    if (next.origin !== url.origin) {
      throw new RedirectError(`it redirects to ${next.origin}, and no other origin is followed`);
    }
    if (statusCode !== 307 && statusCode !== 308) {
      throw new RedirectError(`it redirects with HTTP ${statusCode}, which would drop the request`);
    }
    at = next;
  }
  throw new RedirectError(`it redirects more than ${MOST_REDIRECTS} times`);
}

function sendOnce(url: URL, { body, ...options }: HttpRequest): Promise<IncomingMessage> {
  const send = url.protocol === "https:" ? secureRequest : plainRequest;
  // The certificate is checked against the URL, whatever the Host header says.
  const servername = isIP(url.hostname.replace(/[[\]]/g, "")) ? "" : url.hostname;
  return new Promise((resolve, reject) => {
    send(url, { ...options, servername, agent: false }, resolve)
      .on("error", reject)
      .end(body);
  });
}

/** As `encodeURIComponent`, which throws at half of a surrogate pair. */
export function inUrl(text: string): string {
  return encodeURIComponent(Buffer.from(text).toString());
}
