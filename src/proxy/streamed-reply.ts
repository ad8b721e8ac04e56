import { once } from "node:events";
import { setImmediate as nextTurn } from "node:timers/promises";
import { decoded } from "./body.js";
import type { Exchange } from "./exchange.js";
import { asFailure, type Failure } from "./failure.js";
import { endToEnd, OF_THE_BYTES } from "./headers.js";
import { StreamJudge } from "./stream-judge.js";
import { StreamOutlet } from "./stream-outlet.js";
import { askAgain, noteUnread, type Unjudged } from "./unjudged.js";

const BYTES_A_TURN = 8 * 1024;

export async function relayStream(exchange: Exchange, first: Unjudged): Promise<void> {
  const outlet = new StreamOutlet(exchange, first.api, begin(exchange, first));
  try {
    let unjudged = first;
    while (await relayRound(exchange, unjudged, outlet)) unjudged = await askAgain(unjudged);
  } catch (error) {
    noteUnread(exchange, outlet.judge.takeUnread());
    if (!exchange.response.writableEnded) throw error;
  } finally {
    outlet.stop();
  }
}

/** Relays one reply of the upstream's, and says whether another is to follow. */
async function relayRound(
  exchange: Exchange,
  unjudged: Unjudged,
  outlet: StreamOutlet,
): Promise<boolean> {
  const { judge } = outlet;
  const finish = async (): Promise<boolean> => {
    const { rest, goesOn } = await conclude(exchange, unjudged, judge);
    if (goesOn) outlet.goOn(rest, judgeOf(exchange, unjudged));
    else outlet.end(rest);
    return goesOn;
  };
  for await (const chunk of chunksOf(unjudged)) {
    // What follows the reply's end is read, so that the connection can be used again.
    if (judge.ended) continue;
    outlet.push(chunk);
    if (judge.ended && (await finish())) return true;
    await drained(exchange);
  }
  return !judge.ended && finish();
}

/** For monitor mode: the client gets each chunk as it comes, and the judge only looks on. */
export async function watchStream(exchange: Exchange, unjudged: Unjudged): Promise<void> {
  const judge = begin(exchange, unjudged);
  const finish = (): Promise<unknown> => conclude(exchange, unjudged, judge);
  let failure: Failure | undefined;
  const look = async (step: () => Promise<unknown>): Promise<void> => {
    try {
      if (failure === undefined) await step();
    } catch (error) {
      failure = asFailure(error, "reply");
      exchange.record("forwarded", unjudged.reply.statusCode, failure);
    }
  };
  const lookAt = async (chunk: Buffer): Promise<void> => {
    judge.push(chunk);
    if (judge.ended) await finish();
  };
  for await (const chunk of chunksOf(unjudged)) {
    if (!judge.ended) await look(() => lookAt(chunk));
    exchange.response.write(chunk);
    await drained(exchange);
  }
  if (!judge.ended) await look(finish);
  exchange.response.end();
}

function begin(exchange: Exchange, unjudged: Unjudged): StreamJudge {
  const { statusCode, headers } = unjudged.reply;
  exchange.response.writeHead(statusCode, endToEnd(headers, OF_THE_BYTES)).flushHeaders();
  return judgeOf(exchange, unjudged);
}

function judgeOf(exchange: Exchange, { api, judgement }: Unjudged): StreamJudge {
  return new StreamJudge(api, exchange.facts.model ?? "", judgement);
}

/** An upstream that never pauses could keep the thread, so others are given their turn. */
async function* chunksOf({ reply }: Unjudged): AsyncGenerator<Buffer> {
  let sinceTurn = 0;
  for await (const chunk of decoded(reply.body, "reply", reply.headers["content-encoding"])) {
    for (let at = 0; at < chunk.length; at += BYTES_A_TURN) {
      const piece = chunk.subarray(at, at + BYTES_A_TURN);
      sinceTurn += piece.length;
      if (sinceTurn > BYTES_A_TURN) {
        sinceTurn = piece.length;
        await nextTurn();
      }
      yield piece;
    }
  }
}

/** Judges the calls, and logs the exchange unless the model is to go on. */
async function conclude(
  exchange: Exchange,
  { judgement, rounds, reply }: Unjudged,
  judge: StreamJudge,
): Promise<{ rest: string; goesOn: boolean }> {
  let goesOn = false;
  const rest = await judge.end((verdicts) => {
    noteUnread(exchange, judge.takeUnread());
    goesOn = rounds.settle(() => judge.reader.whole(), verdicts);
  });
  noteUnread(exchange, judge.takeUnread());
  const outcome = judge.upstreamError === undefined ? judgement.outcome() : "upstream-error";
  if (!goesOn) exchange.record(outcome, reply.statusCode);
  return { rest, goesOn };
}

/** Nothing more is read from the upstream while the client is behind. */
async function drained({ response, signal }: Exchange): Promise<void> {
  if (response.writableNeedDrain) await once(response, "drain", { signal });
}
