import type { IncomingMessage } from "node:http";
import { createParser } from "eventsource-parser";
import type { Exchange } from "../exchange.js";
import { NO_ANSWER } from "../exchange.js";
import { describeFailure, isEventStream, piecesUpTo, textUpTo } from "../http-reply.js";
import { httpRequest } from "../http-request.js";
import { type Json, parseMessage } from "../json.js";

/** The most that one reply or stream may hold, in millions of characters. */
const LIMIT_M = 8;
const MOST_EVENTS = 20_000;

/** Who is calling. Nothing is ever sent to an origin other than that of `url`. */
export interface Caller {
  /** The address that the user named. Its user, password and query go with every request. */
  url: URL;
  /** Sent with every request, and never put in a transcript. Lower-case names. */
  headers: Readonly<Record<string, string>>;
  signal: AbortSignal;
  log?(exchange: Exchange): void;
}

export interface Outgoing {
  method: string;
  url: URL;
  headers?: Readonly<Record<string, string>>;
  /** A string goes as it is, and anything else as JSON. */
  body?: unknown;
  /** Stops the wait, as the caller's signal does. */
  signal?: AbortSignal;
  /** Stops reading a stream at the first event for which this holds. */
  until?(event: Json): boolean;
}

export interface Incoming extends Exchange {
  status?: number;
  /** A JSON object, or else the text. */
  body?: Json | string;
  /** The events, if the answer was a stream. */
  events?: Json[];
  /** Why no answer came, or why the stream was not read to its end. */
  lost?: string;
}

/** Sends one request and reads a bounded answer. No fault of the agent makes it throw. */
export async function transmit(caller: Caller, outgoing: Outgoing): Promise<Incoming> {
  const { method, url, headers, body } = outgoing;
  if (url.origin !== caller.url.origin) throw new Error(`${url.origin} was not named by the user.`);
  const signal = AbortSignal.any([caller.signal, outgoing.signal ?? caller.signal]);
  const got: Omit<Incoming, keyof Exchange> = {};
  try {
    const response = await httpRequest(withCredentials(url, caller.url), {
      method,
      headers: {
        accept: "application/json, text/event-stream",
        ...(body === undefined ? {} : { "content-type": "application/json" }),
        ...caller.headers,
        ...headers,
      },
      body: typeof body === "string" ? body : JSON.stringify(body),
      signal,
    });
    got.status = response.statusCode;
    if (isEventStream(response)) {
      got.events = [];
      await readEvents(response, got.events, outgoing);
    } else {
      const text = await textUpTo(response, LIMIT_M);
      got.body = parseMessage(text) ?? text;
    }
  } catch (error) {
    got.lost = signal.aborted ? NO_ANSWER : describeFailure(error);
  }
  const sent = { method, url: url.origin + url.pathname + url.search, headers, body };
  const exchange = { sent, received: got.status === undefined ? null : got };
  caller.log?.(exchange);
  return { ...got, ...exchange };
}

export function withCredentials(url: URL, named: URL): URL {
  const full = Object.assign(new URL(url), { username: named.username, password: named.password });
  for (const [name, value] of named.searchParams) full.searchParams.set(name, value);
  return full;
}

/** Fills `events`, so that those read before a fault are kept. */
async function readEvents(
  response: IncomingMessage,
  events: Json[],
  { until }: Outgoing,
): Promise<void> {
  let enough = false;
  const parser = createParser({
    onEvent({ data }): void {
      const event = enough ? undefined : parseMessage(data);
      if (event === undefined) return;
      if (events.push(event) > MOST_EVENTS) {
        throw new RangeError(`it sent over ${MOST_EVENTS} events`);
      }
      enough = until?.(event) ?? false;
    },
  });
  for await (const text of piecesUpTo(response, LIMIT_M)) {
    parser.feed(text);
    if (enough) return;
  }
}
