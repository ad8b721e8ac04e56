import type { ModelApi } from "../models/api.js";
import { restringify } from "../models/json-source.js";
import { objectAt } from "../models/wire.js";
import { type Chunks, collect, decoded, parseBody } from "./body.js";
import type { Exchange } from "./exchange.js";
import { asFailure } from "./failure.js";
import { endToEnd, OF_THE_BYTES } from "./headers.js";
import type { Judgement } from "./judgement.js";
import type { UpstreamReply } from "./upstream.js";

/** A successful reply that has yet to be judged. */
export interface Unjudged {
  api: ModelApi;
  judgement: Judgement;
  reply: UpstreamReply;
  /** Its body, as it comes over the wire. */
  chunks: Chunks;
}

export async function relayWhole(exchange: Exchange, unjudged: Unjudged): Promise<void> {
  const { statusCode, headers } = unjudged.reply;
  const bytes = await collect(decoded(unjudged.chunks, "reply"));
  let edited: Buffer | undefined;
  try {
    edited = await judge(exchange, unjudged, bytes);
  } catch (error) {
    if (exchange.policy.mode === "enforce") throw error;
    exchange.record("forwarded", statusCode, asFailure(error, "reply"));
  }
  const body = edited ?? bytes;
  const passed = endToEnd(headers, edited ? OF_THE_BYTES : []);
  exchange.response.writeHead(statusCode, { ...passed, "content-length": body.length }).end(body);
}

/** The body to send, if it is not the upstream's own. */
async function judge(
  exchange: Exchange,
  { api, judgement, reply }: Unjudged,
  bytes: Buffer,
): Promise<Buffer | undefined> {
  const { text, value } = await parseBody(bytes, "reply", reply.headers["content-encoding"]);
  const body = objectAt(value, "the body");
  const choices = api.readChoices(body);
  const edits = choices.map((message) => {
    const choice = judgement.openChoice();
    const early = choice.push(message.text);
    const late = choice.end(message.calls);
    return { ...late, text: early + late.text };
  });
  exchange.facts.unread_events = api.countUnread?.(body) || undefined;
  const isSame = edits.every(
    (edit, place) => edit.blocked.size === 0 && edit.text === choices[place]?.text,
  );
  const edited = isSame ? undefined : restringify(text, body, api.editReply(body, edits));
  exchange.record(choices.length > 0 ? judgement.outcome() : "upstream-error", reply.statusCode);
  return edited === undefined ? undefined : Buffer.from(edited);
}
