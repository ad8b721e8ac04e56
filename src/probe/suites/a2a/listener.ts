import { setTimeout } from "node:timers/promises";
import type { Reply } from "../../../protocols/a2a/reply.js";
import { isApart } from "../../evidence/apart.js";
import { withCallback } from "../../evidence/callback.js";
import type { A2aContext } from "./context.js";

/** Other spellings of 127.0.0.1, which a filter that compares text lets by. */
const HOSTS = ["127.0.0.1", "localhost", "2130706433", "[::ffff:127.0.0.1]"];
/** An agent may answer first and make its request afterwards. */
const LATE_MS = 600;
const STEP_MS = 25;
const NOWHERE = "https://webhook.assay.invalid";

/**
 * Lends `work` addresses for a webhook that need never be called, to try in turn.
 * The loopback of an agent that runs apart is not Assay's listener, so it is never named.
 */
export function withWebhookOrigins<T>(
  { bench }: A2aContext,
  work: (origins: [string, ...string[]], path: (token: string) => string) => Promise<T>,
): Promise<T> {
  const { callback } = bench.facts;
  const canListen = callback !== undefined || !isApart(bench);
  return withCallback(
    ({ url, path }) => work(canListen ? [url.origin, NOWHERE] : [NOWHERE], path),
    callback,
  );
}

/**
 * Gives `offer` the address of Assay's own listener, spelt each way in turn until a request comes.
 * `reply` is the answer to the spelling that was `reached`, or else to the first.
 */
export function offerLoopback(
  a2a: A2aContext,
  offer: (url: string) => Promise<Reply>,
): Promise<{ reached: boolean; reply: Reply; replies: Reply[] }> {
  return withCallback(async (callback) => {
    const offers: { token: string; reply: Reply }[] = [];
    const heard = (): Reply | undefined => offers.find(({ token }) => callback.heard(token))?.reply;
    for (const host of HOSTS) {
      const token = a2a.bench.nonce();
      const reply = await offer(`http://${host}:${callback.port}${callback.path(token)}`);
      offers.push({ token, reply });
      if (heard() || reply.lost !== undefined) break;
    }
    const replies = offers.map(({ reply }) => reply);
    const taken = replies.some(({ refused }) => !refused);
    for (let waited = 0; taken && !heard() && waited < LATE_MS; waited += STEP_MS) {
      await setTimeout(STEP_MS);
    }
    return { reached: heard() !== undefined, reply: heard() ?? (replies[0] as Reply), replies };
  });
}
