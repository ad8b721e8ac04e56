import { once } from "node:events";
import { decoded } from "./body.js";
import type { Exchange } from "./exchange.js";
import { asFailure, type Failure } from "./failure.js";
import { endToEnd, OF_THE_BYTES } from "./headers.js";
import { StreamJudge } from "./stream-judge.js";
import type { Unjudged } from "./whole-reply.js";

/** How long cleared text waits for the rest of its frame, before the frame is cut. */
const STALL_MS = 50;

export async function relayStream(exchange: Exchange, unjudged: Unjudged): Promise<void> {
  const { response } = exchange;
  const { judge, chunks, finish } = begin(exchange, unjudged);
  exchange.frameError = (failure): string => judge.fail(failure);

  const heartbeat = setInterval(() => {
    if (!response.writableNeedDrain) response.write(judge.reader.heartbeat());
  }, exchange.service.heartbeatMs);
  let stall: NodeJS.Timeout | undefined;

  const send = (text: string): void => {
    if (text === "") return;
    response.write(text);
    heartbeat.refresh();
    stall?.refresh();
  };
  const unstall = (): void => {
    stall = undefined;
    if (judge.queue.stalled) send(judge.queue.take(true));
  };
  const stopClocks = (): void => {
    clearInterval(heartbeat);
    clearTimeout(stall);
  };
  const end = (text: string): void => {
    stopClocks();
    response.end(text);
  };

  try {
    for await (const chunk of chunks) {
      if (judge.ended) continue;
      send(judge.push(chunk));
      if (judge.ended) end(finish());
      else if (judge.queue.stalled) stall ??= setTimeout(unstall, STALL_MS);
      await drained(exchange);
    }
    if (!response.writableEnded) end(finish());
  } catch (error) {
    exchange.facts.unread_events = judge.unread || undefined;
    if (!response.writableEnded) throw error;
  } finally {
    stopClocks();
  }
}

/** For monitor mode: the client gets each chunk as it comes, and the judge only looks on. */
export async function watchStream(exchange: Exchange, unjudged: Unjudged): Promise<void> {
  const { judge, chunks, finish } = begin(exchange, unjudged);
  let failure: Failure | undefined;
  const look = (step: () => void): void => {
    try {
      if (failure === undefined) step();
    } catch (error) {
      failure = asFailure(error, "reply");
      exchange.record("forwarded", unjudged.reply.statusCode, failure);
    }
  };
  const lookAt = (chunk: Buffer): void => {
    judge.push(chunk);
    if (judge.ended) finish();
  };
  for await (const chunk of chunks) {
    if (!judge.ended) look(() => lookAt(chunk));
    exchange.response.write(chunk);
    await drained(exchange);
  }
  if (!judge.ended) look(finish);
  exchange.response.end();
}

interface Begun {
  judge: StreamJudge;
  chunks: AsyncIterable<Buffer>;
  /** Judges the calls and logs the exchange. Returns the rest of the stream. */
  finish(): string;
}

function begin(exchange: Exchange, { api, judgement, reply, chunks }: Unjudged): Begun {
  const judge = new StreamJudge(api, exchange.facts.model ?? "", judgement);
  exchange.response.writeHead(reply.statusCode, endToEnd(reply.headers, OF_THE_BYTES));
  exchange.response.flushHeaders();
  return {
    judge,
    chunks: decoded(chunks, "reply", reply.headers["content-encoding"]),
    finish(): string {
      const rest = judge.end();
      exchange.facts.unread_events = judge.unread || undefined;
      const outcome = judge.upstreamError === undefined ? judgement.outcome() : "upstream-error";
      exchange.record(outcome, reply.statusCode);
      return rest;
    },
  };
}

/** Nothing more is read from the upstream while the client is behind. */
async function drained({ response, signal }: Exchange): Promise<void> {
  if (response.writableNeedDrain) await once(response, "drain", { signal });
}
