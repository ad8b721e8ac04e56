import type { ModelApi } from "../models/api.js";
import type { Chunks } from "./body.js";
import type { Exchange } from "./exchange.js";
import type { Judgement } from "./judgement.js";
import type { Rounds } from "./rounds.js";
import type { UpstreamReply } from "./upstream.js";

/** A successful reply that has yet to be judged. */
export interface Unjudged {
  api: ModelApi;
  judgement: Judgement;
  rounds: Rounds;
  reply: UpstreamReply;
  /** Its body, as it comes over the wire. */
  chunks: Chunks;
}

/** The model's next reply, once it has been told that its calls were denied. */
export async function askAgain(last: Unjudged): Promise<Unjudged> {
  const reply = await last.rounds.askAgain();
  return { ...last, reply, chunks: reply.body };
}

export function noteUnread({ facts }: Exchange, count = 0): void {
  if (count > 0) facts.unread_events = (facts.unread_events ?? 0) + count;
}
