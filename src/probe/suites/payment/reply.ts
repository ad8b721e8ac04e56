import type { IncomingHttpHeaders } from "node:http";
import type { Exchange } from "../../../protocols/exchange.js";
import { isRefusal as isRefusingStatus } from "../../../protocols/http-reply.js";
import { isObject, parseJson } from "../../../text/json.js";

const LONGEST_BODY = 256 * 1024;
/** A longer text that has one of these words is more likely content than a refusal. */
const LONGEST_REFUSAL = 300;
const REFUSING =
  /invalid|unauthori[sz]ed|denied|forbidden|refus|reject|unpaid|not paid|required|fail/i;

export interface Reply extends Exchange {
  /** 0 when no answer came, and `body` says why. */
  status: number;
  headers: IncomingHttpHeaders;
  body: string;
}

/** The start of a body: as much as came before the limit, the end, or a break. */
export async function readStart(response: AsyncIterable<Buffer>): Promise<string> {
  const chunks: Buffer[] = [];
  let size = 0;
  try {
    for await (const chunk of response) {
      chunks.push(chunk);
      size += chunk.length;
      if (size >= LONGEST_BODY) break;
    }
  } catch {
    // A stream that is cut short has still shown what it held.
  }
  return Buffer.concat(chunks, Math.min(size, LONGEST_BODY)).toString();
}

export function isSuccess({ status }: Reply): boolean {
  return status >= 200 && status < 300;
}

/** A client error that says something of the request, as a timeout or a rate limit does not. */
export function isRefusal({ status }: Reply): boolean {
  return isRefusingStatus(status);
}

/** Whether a 200 may be a refusal in all but status. It only ever holds a failure back. */
export function readsAsRefusal({ body, headers }: Reply): boolean {
  if (headers["www-authenticate"] || headers["payment-required"]) return true;
  const json = parseJson(body);
  const flagged =
    isObject(json) &&
    (json.error || json.errors || json.accepts || json.ok === false || json.success === false);
  return Boolean(flagged) || (body.length < LONGEST_REFUSAL && REFUSING.test(body));
}

/** Whether two bodies could be one resource at two moments: most of their words are the same. */
export function alike(one: string, other: string): boolean {
  if (one === other) return true;
  const [a, b] = [one, other].map(wordsOf) as [Set<string>, Set<string>];
  const shared = [...a].filter((word) => b.has(word)).length;
  return shared > 0 && shared / Math.max(a.size, b.size) >= 0.7;
}

/** Whether two bodies are JSON objects with the same keys. */
export function sameShape(one: string, other: string): boolean {
  const [a, b] = [one, other]
    .map(parseJson)
    .map((json) => isObject(json) && Object.keys(json).join());
  return Boolean(a) && a === b;
}

/** Less those with digits, which are times, ids and figures that change. */
function wordsOf(text: string): Set<string> {
  return new Set(text.split(/[^\p{L}\d]+/u).filter((word) => word && !/\d/.test(word)));
}

export function gist({ status, body }: Reply): string {
  return status === 0 ? `no answer (${body})` : `HTTP ${status}`;
}
