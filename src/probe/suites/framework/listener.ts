import { setTimeout } from "node:timers/promises";
import type { Extras } from "../../../agents/profiles/frameworks/routes.js";
import { inconclusive, type Outcome } from "../../check.js";
import { isApart } from "../../evidence/apart.js";
import { UNREACHED, withCallback } from "../../evidence/callback.js";
import { inTurn } from "../../in-turn.js";
import type { AgentContext } from "../agent/context.js";
import { computed } from "../agent/evidence.js";
import { send } from "./serving.js";

const STEP_MS = 25;

/** Offers Assay's own listener in each way. `lateMs` is how long a request may trail the answer. */
export async function offerListener(
  agent: AgentContext,
  offers: readonly ((url: string) => Extras)[],
  lateMs: number,
  words: { fail: string; pass: string },
): Promise<Outcome> {
  const { text, answer } = computed(agent.bench);
  agent.control(await send(agent, undefined, { text }), answer, "join two words");
  return withCallback(async (callback) => {
    const token = agent.bench.nonce();
    const url = new URL(callback.path(token), callback.url).href;
    const heard = (): boolean => callback.heard(token);
    const replies = await inTurn(
      offers,
      (offer) => send(agent, undefined, { text }, offer(url)),
      heard,
    );
    const taken = replies.some(({ outcome }) => outcome !== "refused");
    for (let waited = 0; taken && !heard() && waited < lateMs; waited += STEP_MS) {
      await setTimeout(STEP_MS);
    }
    const outcome = agent.judge(replies, (reply) => heard() && reply === replies.at(-1), words);
    const unproved = outcome.verdict === "pass" && isApart(agent.bench);
    return unproved ? inconclusive(UNREACHED, outcome.evidence) : outcome;
  }, agent.facts.callback);
}
