import type { ModelApi } from "../models/api.js";
import { objectAt } from "../models/wire.js";
import { BODY_LIMIT, type Chunks, collect, decoded, parseBody, tooLarge } from "./body.js";
import type { Exchange } from "./exchange.js";
import { asFailure, Failure } from "./failure.js";
import { forward, passOn } from "./forward.js";
import { acceptingReadable, OF_THE_BYTES } from "./headers.js";
import { Judgement } from "./judgement.js";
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
  const { request, policy } = exchange;
  if (Number(request.headers["content-length"]) > BODY_LIMIT) throw tooLarge("request");
  // Destroying the request would take the socket with it, before an error could be sent.
  const bytes = await collect(decoded(request.iterator({ destroyOnReturn: false }), "request"));

  let screened: Screened;
  try {
    screened = await screen(exchange, api, bytes);
  } catch (error) {
    if (policy.mode === "monitor") return forward(exchange, asFailure(error, "request"), bytes);
    throw error;
  }

  const { judgement, stream, rounds } = screened;
  const edited = rounds.edited();
  const headers = acceptingReadable(exchange.headers(edited ? OF_THE_BYTES : []));
  const reply = await exchange.send(headers, edited ?? bytes);
  if (reply.statusCode >= 300) return relayError(exchange, reply);

  const { isStream, chunks } = await sniff(api, reply, stream);
  exchange.facts.stream = isStream;
  const relayStreamed = policy.mode === "monitor" ? watchStream : relayStream;
  return (isStream ? relayStreamed : relayWhole)(exchange, {
    api,
    judgement,
    rounds,
    reply,
    chunks,
  });
}

async function screen(exchange: Exchange, api: ModelApi, bytes: Buffer): Promise<Screened> {
  const encoding = exchange.request.headers["content-encoding"];
  const { text, value } = await parseBody(bytes, "request", encoding);
  const body = objectAt(value, "the body");
  const { model, conversation, stream } = api.readRequest(body);
  Object.assign(exchange.facts, { model, stream });
  const memory = exchange.service.memoryOf(exchange.client);
  const judgement = new Judgement(conversation, exchange.policy, memory);
  exchange.judgement = judgement;
  const asked = judgement.screen();
  const texts = exchange.service.steady?.(conversation, exchange.policy, asked) ?? asked;
  const screened = texts.size === 0 ? body : api.editRequest(body, texts);
  const rounds = new Rounds(
    exchange,
    api,
    { text, body, messages: conversation.messages },
    screened,
  );
  judgement.prepend(rounds.earlier);
  return { judgement, stream, rounds };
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
async function sniff(
  { framing }: ModelApi,
  { headers, body }: UpstreamReply,
  asked: boolean,
): Promise<{ isStream: boolean; chunks: Chunks }> {
  const labelled = String(headers["content-type"]).toLowerCase().startsWith(framing.contentType);
  if (labelled || !asked || headers["content-encoding"])
    return { isStream: labelled, chunks: body };
  const rest = decoded(body, "reply");
  const first: Buffer = (await rest.next()).value ?? Buffer.alloc(0);
  async function* rejoined(): AsyncGenerator<Buffer> {
    yield first;
    yield* rest;
  }
  return { isStream: framing.canBegin(first.toString("utf8", 0, 100)), chunks: rejoined() };
}
