import type { IncomingMessage } from "node:http";
import { createParser } from "eventsource-parser";
import { NO_ANSWER } from "../exchange.js";
import { describeFailure, isEventStream } from "../http-reply.js";
import { httpRequest } from "../http-request.js";
import { asUrl, parseMessages } from "../json.js";
import {
  type Channel,
  type Incoming,
  isResponse,
  type Listeners,
  type Outgoing,
  REPLY_LIMIT,
  REPLY_LIMIT_M,
} from "./channel.js";
import { type Endpoint, httpChannel } from "./http-channel.js";
import { openWaits } from "./waits.js";

const SESSION_PARAMETER = /^session[_-]?id$/i;
const ENDED = "its event stream ended";

/** The HTTP+SSE transport of 2024-11-05: one GET for all replies, and a POST for each message. */
export function sseChannel(endpoint: () => Endpoint, listeners: Listeners): Channel {
  const closing = new AbortController();
  const waits = openWaits();
  const opened = endpoint().url;
  let postTo: URL | undefined;
  let opening: Promise<Incoming> | undefined;
  let broken: string | undefined;
  let ended: string | undefined;

  /** Resolves with the stream's head once its `endpoint` event has come, or with why it won't. */
  async function open(extra: Outgoing["headers"]): Promise<Incoming> {
    const headers = { ...endpoint().headers, ...extra, accept: "text/event-stream" };
    const response = await httpRequest(opened, { method: "GET", headers, signal: closing.signal });
    const head = { status: response.statusCode, headers: response.headers };
    if (head.status !== 200 || !isEventStream(response)) {
      response.destroy();
      return head;
    }
    return new Promise((resolve) => {
      const onEndpoint = (data: string): void => {
        postTo ??= withinOrigin(data, opened, extra.host);
        resolve(head);
      };
      read(response, onEndpoint)
        .catch((error) => {
          if (error instanceof RangeError) broken ??= error.message;
        })
        .then(() => {
          ended = broken ?? ENDED;
          waits.loseAll(ended);
          resolve({ lost: ended });
        });
    });
  }

  async function read(
    response: IncomingMessage,
    onEndpoint: (data: string) => void,
  ): Promise<void> {
    let unanswered = 0;
    const parser = createParser({
      onEvent({ event, data }): void {
        if (event === "endpoint") onEndpoint(data);
        for (const message of parseMessages(data)) {
          if (!isResponse(message)) listeners.onMessage(message);
          else if (waits.answer(message)) unanswered = 0;
        }
      },
    });
    for await (const text of response.setEncoding("utf8")) {
      unanswered += text.length;
      if (unanswered > REPLY_LIMIT) {
        throw new RangeError(`it sent over ${REPLY_LIMIT_M} million characters with no answer`);
      }
      parser.feed(text);
    }
  }

  async function post(to: URL, outgoing: Outgoing): Promise<Incoming> {
    const { id, signal } = outgoing;
    const { "mcp-session-id": sessionId, ...headers } = outgoing.headers;
    const address = addressFor(to, opened, endpoint(), sessionId);
    const poster = httpChannel(() => address, listeners);
    const done = new AbortController();
    const limit = AbortSignal.any([signal, closing.signal]);
    const answer = id === undefined ? undefined : waits.wait(id, done.signal);
    const stop = (): void => done.abort();
    limit.addEventListener("abort", stop);
    const receipt = await poster.send({ ...outgoing, headers, signal: limit });
    broken ??= poster.broken();
    const accepted = (receipt.status ?? 500) < 300 && receipt.message === undefined;
    if (ended !== undefined) waits.loseAll(ended);
    const reply = accepted ? await answer : undefined;
    limit.removeEventListener("abort", stop);
    stop();
    if (reply?.lost !== undefined) return reply;
    return { ...receipt, ...reply, sessionId: sessionIdIn(to) };
  }

  async function send(outgoing: Outgoing): Promise<Incoming> {
    if (outgoing.signal.aborted) return { lost: NO_ANSWER };
    opening ??= open(outgoing.headers).catch((error) => {
      if (closing.signal.aborted) return { lost: NO_ANSWER };
      broken ??= describeFailure(error);
      return { lost: broken };
    });
    const head = postTo === undefined ? await unlessAborted(opening, outgoing.signal) : {};
    return postTo === undefined ? head : post(postTo, outgoing);
  }

  return {
    send,
    broken: (): string | undefined => broken,
    close: async (): Promise<void> => closing.abort(),
  };
}

function unlessAborted(opening: Promise<Incoming>, signal: AbortSignal): Promise<Incoming> {
  return new Promise((resolve) => {
    signal.addEventListener("abort", () => resolve({ lost: NO_ANSWER }), { once: true });
    void opening.then(resolve);
  });
}

/** A server may build the address from the Host that it was sent, which stands for its own. */
function withinOrigin(data: string, opened: URL, sentHost: string | undefined): URL {
  const named = asUrl(data, opened.href);
  if (named === undefined) throw new RangeError("its endpoint event holds no URL");
  if (named.host === sentHost) named.host = opened.host;
  if (named.origin === opened.origin) return named;
  throw new RangeError(`its endpoint event names ${named.origin}, and no other origin is followed`);
}

function sessionIdIn({ searchParams }: URL): string | undefined {
  return [...searchParams].find(([name]) => SESSION_PARAMETER.test(name))?.[1];
}

/** The address for a POST, with the credentials and the session id that the caller has now. */
function addressFor(to: URL, opened: URL, now: Endpoint, sessionId: string | undefined): Endpoint {
  const url = Object.assign(new URL(to), {
    username: now.url.username,
    password: now.url.password,
  });
  for (const [name, value] of to.searchParams) {
    const current = now.url.searchParams.get(name);
    if (SESSION_PARAMETER.test(name)) url.searchParams.set(name, sessionId ?? value);
    else if (opened.searchParams.get(name) !== value) continue;
    else if (current === null) url.searchParams.delete(name);
    else url.searchParams.set(name, current);
  }
  return { url, headers: now.headers };
}
