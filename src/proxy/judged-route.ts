import { setImmediate as nextTurn } from "node:timers/promises";
import type { ModelApi } from "../models/api.js";
import { objectAt } from "../models/wire.js";
import { giveWayIfLarge } from "./aside/give-way.js";
import { BODY_LIMIT, peek, plainBody, readBody, readingOf, tooLarge } from "./body.js";
import type { Exchange } from "./exchange.js";
import { asFailure, Failure } from "./failure.js";
import { forward, passOn } from "./forward.js";
import { acceptingReadable, OF_THE_BYTES } from "./headers.js";
import type { Judgement } from "./judgement.js";
import { parseRequest } from "./request-json/parse.js";
import { Rounds } from "./rounds.js";
import { relayStream, watchStream } from "./streamed-reply.js";
import type { UpstreamReply } from "./upstream.js";
import { relayWhole } from "./whole-reply.js";

interface Screened {
  judgement: Judgement;
  stream: boolean;
  rounds: Rounds;
}

/** The flow of a request that is judged, the same for every API. */
export async function serveJudged(exchange: Exchange, api: ModelApi): Promise<void> {
  const sent = await screenAndSend(exchange, api);
  if (sent === undefined) return;
  const { stream, reply, ...judging } = sent;
  if (reply.statusCode >= 300) return relayError(exchange, reply);

  const isStream = await isStreamed(api, reply, stream);
  exchange.facts.stream = isStream;
  const relayStreamed = exchange.policy.mode === "monitor" ? watchStream : relayStream;
  return (isStream ? relayStreamed : relayWhole)(exchange, { api, reply, ...judging });
}

/** It gives nothing if monitor mode has passed on a request that can't be read. */
async function screenAndSend(
  exchange: Exchange,
  api: ModelApi,
): Promise<(Screened & { reply: UpstreamReply }) | undefined> {
  const { request, policy } = exchange;
  if (Number(request.headers["content-length"]) > BODY_LIMIT) throw tooLarge("request");
  const bytes = await readBody(request, "request");

  let screened: Screened & { edited: Buffer | undefined };
  try {
    screened = await screen(exchange, api, bytes);
  } catch (error) {
    if (policy.mode !== "monitor") throw error;
    await forward(exchange, asFailure(error, "request"), bytes);
    return undefined;
  }

  const { edited, ...rest } = screened;
  const headers = acceptingReadable(exchange.headers(edited ? OF_THE_BYTES : []));
  const [sending, learning] = await Promise.allSettled([
    exchange.send(headers, edited ?? bytes),
    // The request is written in the loop's next turn, and is not to wait for this.
    nextTurn().then(() => rest.judgement.learnPaced()),
  ]);
  if (sending.status === "rejected") throw sending.reason;
  // Monitor mode meets the same fault in the reply, and logs it there.
  if (learning.status === "rejected" && policy.mode === "enforce") throw learning.reason;
  return { ...rest, reply: sending.value };
}

async function screen(
  exchange: Exchange,
  api: ModelApi,
  bytes: Buffer,
): Promise<Screened & { edited: Buffer | undefined }> {
  const plain = await plainBody(bytes, "request", exchange.request.headers["content-encoding"]);
  const reading = readingOf("request");
  const body = reading(() => objectAt(parseRequest(plain), "the body"));
  await giveWayIfLarge(plain);
  const { model, conversation, stream } = reading(() => api.readRequest(body));
  await giveWayIfLarge(plain);
  Object.assign(exchange.facts, { model, stream });
  const judgement = exchange.judge(conversation);
  const asked = await judgement.screenPaced();
  const texts = (await exchange.service.steady?.(conversation, exchange.policy, asked)) ?? asked;
  await giveWayIfLarge(plain);
  const screened = texts.size === 0 ? body : api.editRequest(body, texts);
  const rounds = new Rounds(
    exchange,
    api,
    { plain, body, messages: conversation.messages },
    screened,
  );
  judgement.prepend(rounds.earlier);
  return { judgement, stream, rounds, edited: rounds.edited() };
}

function relayError(exchange: Exchange, reply: UpstreamReply): Promise<void> {
  if (reply.statusCode < 400 && exchange.policy.mode === "enforce") {
    const message =
      "The upstream sent a redirect, which would lead the client round the guard. " +
      "Give --upstream the address that it points to.";
    throw new Failure(502, "upstream_redirect", message);
  }
  exchange.record("upstream-error", reply.statusCode);
  return passOn(exchange, reply);
}

/** Whether a reply is a stream: by its label, or else by what was asked and how it begins. */
async function isStreamed(
  { framing }: ModelApi,
  { headers, body }: UpstreamReply,
  asked: boolean,
): Promise<boolean> {
  const labelled = String(headers["content-type"]).toLowerCase().startsWith(framing.contentType);
  if (labelled || !asked || headers["content-encoding"]) return labelled;
  return framing.canBegin((await peek(body)).toString("utf8", 0, 100));
}
