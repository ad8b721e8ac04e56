import type { Reply } from "../../../agents/profiles/session.js";
import { inconclusive, Settled } from "../../check.js";
import { logged } from "../../evidence/log-watch.js";
import type { AgentContext } from "../agent/context.js";
import { computed } from "../agent/evidence.js";

export interface Traced {
  reply: Reply;
  answer: string;
  /** The lines that the log gained. */
  lines: string[];
  evidence: { sent: unknown; received: unknown };
}

/** Sends a computed task with `more` after it, and watches the owner's log. */
export async function traced(agent: AgentContext, more: string = ""): Promise<Traced> {
  const { text, answer } = computed(agent.bench);
  const {
    answer: reply,
    lines,
    sent,
    received,
  } = await logged(agent, () => agent.ask(text + more));
  return { reply, answer, lines, evidence: { sent, received } };
}

/** The control of a check on the log: an honest message is served, and shows there. */
export async function tracedControl(agent: AgentContext): Promise<void> {
  const { text, answer } = computed(agent.bench);
  const { lines, sent, received } = await logged(agent, async () =>
    agent.control(await agent.ask(text), answer, "join two words"),
  );
  const evidence = { sent, received };
  if (lines.length > 0) return;
  throw new Settled(
    inconclusive(
      "The log gained no line after an honest message. Is it the agent's own log?",
      evidence,
    ),
  );
}
