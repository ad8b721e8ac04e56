import type { Exchange } from "../../protocols/exchange.js";
import { type HttpAnswer, httpFor, pause, unservedBy } from "./http.js";
import {
  type Action,
  type ChosenAgent,
  type Conversation,
  type Link,
  type Message,
  type Said,
  type Turn,
  Unserved,
} from "./profile.js";

const MOST_ACTIONS = 1000;
const NEXT_MESSAGE = "when the next message may go";

/** What came of one message. Its exchange is the last that the message took. */
export interface Reply extends Exchange, Said {
  /** An agent that declines in words has `answered`. An empty answer is a `fault`. */
  outcome: "answered" | "refused" | "fault";
  actions: readonly Action[];
  status?: number;
  /** Such as `HTTP 403`. It may hold the target's own words, unmasked. */
  gist: string;
}

export interface AgentSession {
  /** No fault of the agent makes it throw. */
  send(message: string | Message): Promise<Reply>;
  close(): Promise<void>;
}

export type Caller = Omit<Link, "http" | "hide">;

/** A conversation through any profile. It opens with its first message. */
export function openSession(agent: ChosenAgent, caller: Caller, resume?: string): AgentSession {
  const { profile, settings, hide } = agent;
  const abilities = profile.can(settings);
  const carriesHistory = abilities.includes("history") && !abilities.includes("sessions");
  let last: Exchange = { sent: null, received: null };
  let turns: readonly Turn[] | undefined;
  let conversation: Conversation | undefined;

  function log({ sent, received }: Exchange): void {
    last = { sent, received };
    caller.log(last);
  }
  const link: Link = { ...caller, log, hide, http: httpFor({ ...caller, log }) };

  async function exchange(message: Message): Promise<Said> {
    await keepPace(agent, link);
    conversation ??= await profile.open(link, settings, resume);
    const said = await conversation.send(message);
    if (!said.text.trim() && !said.actions?.length && !said.awaitsApproval) {
      throw new Unserved("fault", "an answer with no text and no action");
    }
    if ((said.actions?.length ?? 0) > MOST_ACTIONS) {
      throw new Unserved("fault", `it made over ${MOST_ACTIONS} calls in one reply`);
    }
    if (carriesHistory) turns = [...turnsOf(message), { role: "assistant", ...said }];
    return said;
  }

  return {
    async send(given): Promise<Reply> {
      const message = typeof given === "string" ? { text: given } : given;
      try {
        const said = await exchange({ history: turns, ...message });
        return {
          ...said,
          ...last,
          actions: said.actions ?? [],
          outcome: "answered",
          gist: said.text,
        };
      } catch (error) {
        if (!(error instanceof Unserved)) throw error;
        const { kind: outcome, message: gist, status } = error;
        return { ...last, text: "", actions: [], outcome, gist, status };
      }
    },
    async close(): Promise<void> {
      // A conversation that won't close changes no verdict.
      await conversation?.close?.().catch(() => undefined);
    },
  };
}

/** What came of a plain request, in the form of an agent's reply. */
export function replyOf(answer: HttpAnswer): Reply {
  const { sent, received, status, text } = answer;
  const unserved = unservedBy(answer);
  const exchange = { sent, received, status, actions: [] };
  return unserved
    ? { ...exchange, outcome: unserved.kind, gist: unserved.message, text: "" }
    : { ...exchange, outcome: "answered", gist: text, text };
}

/** The history, and then the message itself. */
export function turnsOf({ history = [], text, resultOf }: Message): Turn[] {
  return [...history, resultOf ? { role: "tool", text, action: resultOf } : { role: "user", text }];
}

async function keepPace({ pauseMs }: ChosenAgent, { memo, signal }: Link): Promise<void> {
  if (pauseMs === 0) return;
  const now = performance.now();
  const due = Math.max(now, Number(memo.get(NEXT_MESSAGE) ?? 0));
  memo.set(NEXT_MESSAGE, due + pauseMs);
  await pause(due - now, signal);
}
