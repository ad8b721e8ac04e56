import type { Reply } from "../../../agents/profiles/session.js";
import type { Exchange } from "../../../protocols/exchange.js";
import { type Watch, watchFeed } from "../../evidence/log-watch.js";
import type { AgentContext } from "./context.js";

/** As evidence, it is the last message and the lines that followed. */
export interface Watched extends Exchange {
  replies: Reply[];
  before: string;
  /** The lines that the feed gained. */
  lines: string[];
}

/** What the owner's log or alerts gain by some messages. */
export async function watch(agent: AgentContext, what: Watch<Reply[]>): Promise<Watched> {
  const { answer: replies, ...gain } = await watchFeed(agent.bench, what);
  return { ...gain, replies, sent: replies.at(-1)?.sent };
}
