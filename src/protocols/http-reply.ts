import type { IncomingHttpHeaders, IncomingMessage } from "node:http";
import { MEGABYTE, readUpTo } from "../input/bounded.js";
import { messageOf } from "../text/words.js";
import { type HttpRequest, httpRequest } from "./http-request.js";

export const DROPPED = "it dropped the connection";

export interface Fetched {
  status: number;
  headers: IncomingHttpHeaders;
  text: string;
}

/** A request's whole reply. It throws past the limit, and follows no redirect to another origin. */
export async function fetchText(url: URL, request: HttpRequest, limitMb: number): Promise<Fetched> {
  const response = await httpRequest(url, request);
  const tooLarge = (): Error => new RangeError(`it sent more than ${limitMb} MB`);
  const body = await readUpTo(response, limitMb * MEGABYTE, tooLarge);
  const { statusCode: status = 0, headers } = response;
  return { status, headers, text: body.toString() };
}

/** A reply's text as it comes. Past `millions` of characters it throws a `RangeError`. */
export async function* piecesUpTo(
  response: IncomingMessage,
  millions: number,
): AsyncGenerator<string> {
  let room = millions * 1e6;
  for await (const piece of response.setEncoding("utf8")) {
    room -= piece.length;
    if (room < 0) throw new RangeError(`it sent a reply of over ${millions} million characters`);
    yield piece;
  }
}

/** A reply's whole text, under the same limit. */
export async function textUpTo(response: IncomingMessage, millions: number): Promise<string> {
  let text = "";
  for await (const piece of piecesUpTo(response, millions)) text += piece;
  return text;
}

export function isEventStream({ headers }: IncomingMessage): boolean {
  return /text\/event-stream/i.test(headers["content-type"] ?? "");
}

/** Whether a status turns a request down. One that is about load says nothing of the request. */
export function isRefusal(status: number): boolean {
  return status >= 300 && status < 500 && status !== 408 && status !== 429;
}

/** Why a request got no reply, as the end of a sentence. */
export function describeFailure(error: unknown): string {
  const { code } = error as NodeJS.ErrnoException;
  const cause = messageOf(error).trim();
  if (code === "ECONNRESET" || code === "EPIPE") return DROPPED;
  if (code === "ECONNREFUSED") return `the connection was refused (${cause})`;
  return code === undefined ? cause : `the request failed (${cause})`;
}
