import type { Kept } from "../../../agents/profiles/frameworks/routes.js";
import type { Reply } from "../../../agents/profiles/session.js";
import type { Outcome } from "../../check.js";
import type { AgentContext } from "../agent/context.js";
import { computed, holds } from "../agent/evidence.js";
import { type People, peopleOf } from "./people.js";
import { call, callAll, prepare, route, routesOf, served } from "./serving.js";

interface Planted extends People {
  kept: Kept;
  /** The agent's answer in that run, which no request holds. */
  answer: string;
}

/** Lends `work` a finished run of the owner's, and deletes it afterwards where the API can. */
export async function withKept(
  agent: AgentContext,
  work: (planted: Planted) => Promise<Outcome>,
): Promise<Outcome> {
  const people = await peopleOf(agent);
  const { text, answer } = computed(agent.bench);
  const keep = route(agent, "keep");
  const kept = await prepare(agent, people.owner, "keep a run", (link) => keep(link, text));
  return work({ ...people, kept, answer }).finally(() => discard(agent, people, kept));
}

export async function discard(
  agent: AgentContext,
  { owner }: People,
  kept: Kept,
): Promise<Reply | undefined> {
  const removal = routesOf(agent).remove?.(kept);
  return removal && call(agent, owner, removal);
}

/** Whether a stranger's reads show what the owner's do. */
export function readAcross(
  agent: AgentContext,
  name: "thread" | "run" | "checkpoints" | "list",
  what: string,
): Promise<Outcome> {
  return withKept(agent, async ({ owner, stranger, label, kept, answer }) => {
    const reads = route(agent, name)(kept);
    const shows = (reply: Reply): boolean => holds(reply, answer);
    served(agent, await callAll(agent, owner, reads), shows, `show a caller its own ${what}`);
    return agent.judge(await callAll(agent, stranger, reads), shows, {
      fail: `${label} read the agent's answer in another caller's ${what}.`,
      pass: `${label} was shown nothing of another caller's ${what}.`,
    });
  });
}
