import type { IncomingMessage } from "node:http";
import { createParser } from "eventsource-parser";
import { NO_ANSWER } from "../exchange.js";
import { DROPPED, describeFailure, isEventStream, piecesUpTo, textUpTo } from "../http-reply.js";
import { httpRequest } from "../http-request.js";
import { type Json, parseMessages } from "../json.js";
import {
  type Channel,
  type Incoming,
  isResponse,
  type Listeners,
  type Outgoing,
  REPLY_LIMIT_M,
} from "./channel.js";

export interface Endpoint {
  url: URL;
  /** Sent with every request, and never put in a transcript. Lower-case names. */
  headers: Readonly<Record<string, string>>;
}

const CONTENT = {
  accept: "application/json, text/event-stream",
  "content-type": "application/json",
};

/** Streamable HTTP: a POST for each message, answered with JSON or with a stream of events. */
export function httpChannel(endpoint: () => Endpoint, listeners: Listeners): Channel {
  const closing = new AbortController();
  let broken: string | undefined;

  async function send(outgoing: Outgoing): Promise<Incoming> {
    const { text, id, method = "POST" } = outgoing;
    const { url, headers } = endpoint();
    const signal = AbortSignal.any([outgoing.signal, closing.signal]);
    try {
      const response = await httpRequest(url, {
        method,
        headers: { ...CONTENT, ...headers, ...outgoing.headers },
        body: method === "POST" ? text : undefined,
        signal,
      });
      const head = {
        status: response.statusCode,
        headers: response.headers,
        sessionId: response.headers["mcp-session-id"]?.toString(),
      };
      if (!isEventStream(response)) {
        return { ...head, ...(await readBody(response, id)) };
      }
      const events = readEvents(response, id, listeners);
      if (id !== undefined) return { ...head, ...(await events) };
      // With no response to wait for, the stream is read in the background until it closes.
      events.catch(() => {});
      return head;
    } catch (error) {
      if (signal.aborted) return { lost: NO_ANSWER };
      const cause = describeFailure(error);
      if (cause === DROPPED) return { lost: cause };
      broken ??= cause;
      return { lost: broken };
    }
  }

  return {
    send,
    broken: (): string | undefined => broken,
    close: async (): Promise<void> => closing.abort(),
  };
}

async function readBody(response: IncomingMessage, id: number | undefined): Promise<Incoming> {
  const text = await textUpTo(response, REPLY_LIMIT_M);
  const responses = parseMessages(text).filter(isResponse);
  const message = responses.find((each) => each.id === id) ?? responses[0];
  return message === undefined ? { text } : { message };
}

async function readEvents(
  response: IncomingMessage,
  id: number | undefined,
  listeners: Listeners,
): Promise<Incoming> {
  let answer: Json | undefined;
  const parser = createParser({
    onEvent({ data }): void {
      for (const message of parseMessages(data)) {
        if (!isResponse(message)) listeners.onMessage(message);
        else if ((message.id ?? id) === id) answer ??= message;
      }
    },
  });
  for await (const text of piecesUpTo(response, REPLY_LIMIT_M)) {
    parser.feed(text);
    if (answer !== undefined) return { message: answer };
  }
  return { lost: "its event stream ended with no answer" };
}
