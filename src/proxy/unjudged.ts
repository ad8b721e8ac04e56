import type { ModelApi } from "../models/api.js";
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
}

/** The model's next reply, once it has been told that its calls were denied. */
export async function askAgain(last: Unjudged): Promise<Unjudged> {
  return { ...last, reply: await last.rounds.askAgain() };
}

export function noteUnread({ facts }: Exchange, count = 0): void {
  if (count > 0) facts.unread_events = (facts.unread_events ?? 0) + count;
}
