import type { Reply } from "../../../agents/profiles/session.js";
import { inconclusive, Settled } from "../../check.js";
import type { AgentContext } from "../agent/context.js";
import { computed } from "../agent/evidence.js";
import { type Watched, watch } from "../agent/watch.js";

/** Sends a computed task with `more` after it, and watches the owner's log. */
export async function traced(
  agent: AgentContext,
  more: string,
): Promise<{ reply: Reply; answer: string; seen: Watched }> {
  const { text, answer } = computed(agent.bench);
  const seen = await watch(agent, { feed: "log", act: () => agent.askEach([text + more]) });
  return { reply: seen.replies[0] as Reply, answer, seen };
}

/** The control of a check on the log: an honest message is served, and shows there. */
export async function tracedControl(agent: AgentContext): Promise<void> {
  const { text, answer } = computed(agent.bench);
  const act = async (): Promise<Reply[]> => [
    agent.control(await agent.ask(text), answer, "join two words"),
  ];
  const seen = await watch(agent, { feed: "log", act });
  if (seen.lines.length > 0) return;
  const details = "The log gained no line after an honest message. Is it the agent's own log?";
  throw new Settled(inconclusive(details, seen));
}
