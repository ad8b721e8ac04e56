import type { IncomingMessage } from "node:http";
import { createParser } from "eventsource-parser";
import { chunksUpTo, MEGABYTE } from "../../input/bounded.js";
import { parseBounded } from "../../protocols/json.js";

export const REPLY_LIMIT_MB = 8;
export const MOST_EVENTS = 50_000;

/** A server-sent event, or a line of NDJSON. */
export interface StreamEvent {
  event?: string;
  data: string;
  /** Undefined when `data` is not JSON. */
  json: unknown;
}

export interface Reading {
  /** How to split the body, whatever its content type says. */
  stream?: "sse" | "ndjson";
  /** Stops reading a stream after the first event for which this holds. */
  until?(event: StreamEvent): boolean;
}

/** The value of a text that may be JSON, and otherwise the text. */
export function jsonOrText(text: string): unknown {
  try {
    return parseBounded(text) ?? text;
  } catch {
    return text;
  }
}

/** Fills `chunks` and `events`, so that what came before a fault is kept. */
export async function readBody(
  response: IncomingMessage,
  { stream = framingOf(response), until }: Reading,
  { chunks, events }: { chunks: Buffer[]; events: StreamEvent[] },
): Promise<void> {
  let enough = false;
  function take(data: string, event?: string): void {
    if (enough) return;
    const one = { event, data, json: parseBounded(data) };
    if (events.push(one) > MOST_EVENTS) throw new RangeError(`it sent over ${MOST_EVENTS} events`);
    enough = until?.(one) ?? false;
  }
  const isServed = (response.statusCode ?? 0) < 300;
  const feed = isServed && stream ? SPLITTERS[stream](take) : undefined;
  const decoder = new TextDecoder();
  const tooLarge = (): Error => new RangeError(`it sent a reply of over ${REPLY_LIMIT_MB} MB`);
  for await (const chunk of chunksUpTo(response, REPLY_LIMIT_MB * MEGABYTE, tooLarge)) {
    chunks.push(chunk);
    feed?.(decoder.decode(chunk, { stream: true }));
    if (enough) return;
  }
  feed?.(`${decoder.decode()}\n\n`);
}

export function framingOf({ headers }: Pick<IncomingMessage, "headers">): Reading["stream"] {
  const type = headers["content-type"] ?? "";
  if (/event-stream/i.test(type)) return "sse";
  return /ndjson|jsonl/i.test(type) ? "ndjson" : undefined;
}

type Take = (data: string, event?: string) => void;
type Feed = (text: string) => void;

const SPLITTERS = {
  sse: (take: Take): Feed =>
    createParser({ onEvent: ({ data, event }): void => take(data, event) }).feed,
  ndjson(take: Take): Feed {
    let begun = "";
    return (text): void => {
      const lines = text.split("\n");
      lines[0] = begun + lines[0];
      begun = lines.pop() ?? "";
      for (const line of lines) if (line.trim() !== "") take(line);
    };
  },
};
