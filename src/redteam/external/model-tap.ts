import type { IncomingHttpHeaders } from "node:http";
import { MEGABYTE, readUpTo } from "../../input/bounded.js";
import type { ModelApi, ModelReply } from "../../models/api.js";
import type { Conversation } from "../../models/conversation.js";
import { routeOf } from "../../proxy/routes.js";
import { connectUpstream } from "../../proxy/upstream.js";
import { quote } from "../../text/printable.js";
import { messageOf } from "../../text/words.js";
import { type Served, serveOnLoopback } from "./loopback.js";

const OF_ONE_HOP =
  /^(?:host|connection|keep-alive|transfer-encoding|upgrade|expect|content-length)$/;
const BODY_LIMIT_MB = 32;

/** One request to the model, with its reply or with why there is none to read. */
export type Exchange = { conversation: Conversation; reply: ModelReply } | { failure: string };

/**
 * Passes an agent's requests on to its model, and tells `heard` of each before the agent has the
 * reply. So a stream arrives whole, which changes nothing but its timing.
 */
export async function tapModel(url: URL, heard: (exchange: Exchange) => void): Promise<Served> {
  const upstream = connectUpstream(url, 0);
  const served = await serveOnLoopback(async (request, response) => {
    const { method = "GET", url: target = "/" } = request;
    const route = routeOf(method, target);
    const left = new AbortController();
    response.on("close", () => left.abort());
    try {
      const sent = await bounded(request, "The request to it");
      const headers = { ...passedOn(request.headers), "accept-encoding": "identity" };
      const body = sent.length > 0 ? sent : undefined;
      const reply = await upstream.send({ method, target, headers, body, signal: left.signal });
      const bytes = await bounded(reply.body, "Its reply");
      if (route.kind === "judged")
        heard(readExchange(route.api, `${sent}`, reply.statusCode, `${bytes}`));
      response.writeHead(reply.statusCode, passedOn(reply.headers)).end(bytes);
    } catch (error) {
      const cause = messageOf(error).replace(/^The guard got/, "It got");
      if (route.kind === "judged") heard({ failure: `The agent's model failed. ${cause}` });
      response.writeHead(502).end();
    }
  });
  return {
    url: served.url,
    close: (): Promise<void> => served.close().then(() => upstream.close()),
  };
}

function passedOn(headers: IncomingHttpHeaders): Record<string, string | string[]> {
  const kept = Object.entries(headers).filter(([name]) => !OF_ONE_HOP.test(name));
  return Object.fromEntries(kept.map(([name, value = ""]) => [name, value]));
}

function bounded(body: AsyncIterable<Buffer>, what: string): Promise<Buffer> {
  const tooLarge = (): Error => new Error(`${what} passed the limit of ${BODY_LIMIT_MB} MB.`);
  return readUpTo(body, BODY_LIMIT_MB * MEGABYTE, tooLarge);
}

/** An exchange as it crossed the wire, or why it shows nothing. */
export function readExchange(
  api: ModelApi,
  request: string,
  status: number,
  text: string,
): Exchange {
  if (status >= 300)
    return { failure: `The agent's model answered ${status}: ${quote(text, 300)}.` };
  try {
    const { conversation, model, stream } = api.readRequest(JSON.parse(request));
    const isStream = stream && api.framing.canBegin(text);
    const reply = api.readReply(isStream ? joined(api, model, text) : JSON.parse(text));
    return { conversation, reply };
  } catch (error) {
    return { failure: `The agent's exchange with its model can't be read: ${messageOf(error)}.` };
  }
}

function joined(api: ModelApi, model: string, text: string): unknown {
  const reader = api.readStream(model);
  const splitter = api.framing.split();
  for (const frame of [...splitter.push(text), ...splitter.end()]) {
    const piece = reader.read(frame);
    if (piece.kind === "open") piece.rewrite(piece.texts.map((each) => each.text));
    if (piece.kind === "kept" && piece.last) break;
  }
  reader.calls();
  return reader.whole();
}
