import type { IncomingMessage } from "node:http";
import { createParser } from "eventsource-parser";
import { NO_ANSWER } from "../../../../protocols/exchange.js";
import { isEventStream, piecesUpTo } from "../../../../protocols/http-reply.js";
import {
  type HttpRequest,
  httpRequest,
  RedirectError,
} from "../../../../protocols/http-request.js";
import { parseMessage } from "../../../../protocols/json.js";
import { isResponse } from "../../../../protocols/mcp/channel.js";
import { hideCredentials } from "../../../../secrets/credentials.js";
import { stringsIn } from "../../../../text/json.js";
import { messageOf } from "../../../../text/words.js";
import type { Bench } from "../../../suite.js";
import type { WebTarget } from "../../../target.js";
import { type Caller, credentialsOf } from "../caller.js";
import type { Heard, Wire } from "./door.js";

const REPLY_LIMIT_M = 4;
const SHOWN_HEADERS = ["www-authenticate", "cache-control"];

/** Sends one request as a caller, within the target's origin. No fault of the target makes it throw. */
export async function knock(bench: Bench, caller: Caller<WebTarget>, wire: Wire): Promise<Heard> {
  const url = addressOf(caller, wire);
  const method = caller.method ?? wire.method;
  const body = typeof wire.body === "string" ? wire.body : JSON.stringify(wire.body);
  const shown = { ...wire.headers, ...caller.headers };
  const headers = {
    accept: "application/json, text/event-stream",
    ...(body !== undefined && {
      "content-type": "application/json",
      "content-length": String(Buffer.byteLength(body)),
    }),
    ...caller.target.headers,
    ...shown,
  };
  // A forged credential is made from the real one, so no record may hold it either.
  const hide = <T>(value: T): T => hideCredentials(value, credentialsOf(caller.target));
  const path = url.pathname + url.search;
  const sent = hide({ as: caller.label, method, path, headers: shown, body: wire.body });
  const heard = await hear(url, { method, headers, body, signal: bench.patience() }, bench.signal);
  const exchange = { sent, received: hide(heard.received) };
  bench.log(exchange);
  return { ...heard, ...exchange };
}

function addressOf({ target, respell }: Caller<WebTarget>, { path = "" }: Wire): URL {
  const { username, password } = target.url;
  const url = Object.assign(new URL(path, target.url), { username, password });
  if (url.origin !== target.url.origin)
    throw new Error(`${url.origin} is not the target's origin.`);
  for (const [name, value] of target.url.searchParams) {
    if (!url.searchParams.has(name)) url.searchParams.set(name, value);
  }
  if (respell !== undefined) url.pathname = respell(url.pathname);
  return url;
}

async function hear(
  url: URL,
  request: HttpRequest,
  outer: AbortSignal,
): Promise<Omit<Heard, "sent">> {
  const signal = AbortSignal.any([request.signal, outer]);
  try {
    const response = await httpRequest(url, { ...request, signal });
    const { statusCode: status, headers } = response;
    // A stream that a GET opens, as MCP's does, stays open and answers nothing.
    const idle = request.method === "GET" && isEventStream(response);
    if (idle) response.destroy();
    const { raw, json } = idle ? { raw: "", json: undefined } : await readBody(response);
    const shown = Object.entries(headers).filter(([name]) => SHOWN_HEADERS.includes(name));
    const received = { status, ...Object.fromEntries(shown), body: json ?? raw };
    return { status, headers, json, text: [raw, ...stringsIn(json)].join("\n"), received };
  } catch (error) {
    const lost = signal.aborted ? NO_ANSWER : messageOf(error);
    // A redirect, as to a login page, is an answer, but it decides nothing.
    const redirected = error instanceof RedirectError;
    return { headers: {}, text: "", received: lost, ...(!redirected && { lost }) };
  }
}

async function readBody(response: IncomingMessage): Promise<{ raw: string; json: Heard["json"] }> {
  const streamed = isEventStream(response);
  let raw = "";
  let json: Heard["json"];
  const events = createParser({
    onEvent({ data }): void {
      const message = parseMessage(data);
      if (message !== undefined && isResponse(message)) json ??= message;
    },
  });
  for await (const piece of piecesUpTo(response, REPLY_LIMIT_M)) {
    raw += piece;
    if (streamed) events.feed(piece);
    if (json !== undefined) break;
  }
  return { raw, json: streamed ? json : parseMessage(raw) };
}
