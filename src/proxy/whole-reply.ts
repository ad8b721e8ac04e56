import { restringify } from "../models/json-source.js";
import { type Json, objectAt } from "../models/wire.js";
import { parseJson } from "../text/json.js";
import { giveWayIfLarge } from "./aside/give-way.js";
import { plainBody, readBody, readingOf, textOf } from "./body.js";
import type { Exchange } from "./exchange.js";
import { asFailure } from "./failure.js";
import { endToEnd, OF_THE_BYTES } from "./headers.js";
import { countValuesOf } from "./json-bytes.js";
import { askAgain, noteUnread, type Unjudged } from "./unjudged.js";

interface Judged {
  /** All that the client is to get so far. */
  body: Json;
  /** Its bytes, if they are not the upstream's own. */
  edited?: Buffer;
  goesOn?: boolean;
}

/** `earlier` is what the model said before a block, if it was told to go on. */
export async function relayWhole(
  exchange: Exchange,
  unjudged: Unjudged,
  earlier?: Json,
): Promise<void> {
  const { statusCode, headers } = unjudged.reply;
  const bytes = await readBody(unjudged.reply.body, "reply");
  let judged: Judged | undefined;
  try {
    judged = await judge(exchange, unjudged, bytes, earlier);
  } catch (error) {
    if (exchange.policy.mode === "enforce") throw error;
    exchange.record("forwarded", statusCode, asFailure(error, "reply"));
  }
  if (judged?.goesOn) return relayWhole(exchange, await askAgain(unjudged), judged.body);
  const body = judged?.edited ?? bytes;
  const passed = endToEnd(headers, judged?.edited ? OF_THE_BYTES : []);
  exchange.response.writeHead(statusCode, { ...passed, "content-length": body.length }).end(body);
}

async function judge(
  exchange: Exchange,
  { api, judgement, rounds, reply }: Unjudged,
  bytes: Buffer,
  earlier: Json | undefined,
): Promise<Judged> {
  const plain = await plainBody(bytes, "reply", reply.headers["content-encoding"]);
  const reading = readingOf("reply");
  reading(() => countValuesOf(plain));
  const text = textOf(plain);
  await giveWayIfLarge(plain);
  const given = objectAt(parseJson(text), "the body");
  await giveWayIfLarge(plain);
  const choices = reading(() => api.readChoices(given));
  await giveWayIfLarge(plain);
  if (choices.length === 0) {
    exchange.record("upstream-error", reply.statusCode);
    return { body: given };
  }
  const edits = await judgement.judgePaced(choices);
  await giveWayIfLarge(plain);
  noteUnread(exchange, api.countUnread?.(given));
  const isSame = edits.every(
    (edit, place) => edit.blocked.size === 0 && edit.text === choices[place]?.text,
  );
  const own = isSame ? given : api.editReply(given, edits);
  const body = earlier ? api.sequel.joinReplies(earlier, own) : own;
  if (rounds.settle(() => given, edits)) return { body, goesOn: true };
  const edited = body === given ? undefined : Buffer.from(restringify(text, given, body));
  exchange.record(judgement.outcome(), reply.statusCode);
  return { body, edited };
}
