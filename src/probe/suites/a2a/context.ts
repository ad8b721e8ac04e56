import { labelOf, type Route } from "../../../protocols/a2a/card.js";
import { a2aClient, type Client } from "../../../protocols/a2a/client.js";
import type { Message } from "../../../protocols/a2a/message.js";
import type { Reply } from "../../../protocols/a2a/reply.js";
import type { Caller, Incoming } from "../../../protocols/a2a/transport.js";
import { NO_ANSWER } from "../../../protocols/exchange.js";
import type { Json } from "../../../protocols/json.js";
import { truncate } from "../../../text/printable.js";
import {
  deciding,
  failIfAny,
  inconclusive,
  notApplicable,
  type Outcome,
  Settled,
} from "../../check.js";
import type { Bench } from "../../suite.js";
import { swapCredentials, type WebTarget } from "../../target.js";
import { answered } from "./replies.js";

/** What the survey found. */
export interface Known {
  card: Json;
  cardReply: Incoming;
  /** The interfaces that served an honest request. */
  routes: readonly Route[];
  unusable: readonly { route: Route; reply: Reply }[];
  /** Why there are no such interfaces. */
  unserved?: Outcome;
}

export function callerOf(bench: Bench, target: WebTarget, patience?: AbortSignal): Caller {
  const signal = AbortSignal.any([bench.signal, patience ?? bench.signal]);
  return { url: target.url, headers: target.headers, signal, log: bench.log };
}

export function ordinaryMessage({ facts }: Bench, more?: string): Message {
  const text = facts.ordinary?.message ?? "Hello. In one sentence, what can you help with?";
  return { text: more === undefined ? text : `${text} ${more}` };
}

export function gistOf(bench: Bench, { gist, task }: Reply): string {
  if (task?.state !== undefined) return `a task in the state ${bench.cite(task.state, 30)}`;
  const [head = "", ...words] = gist.split(": ");
  return words.length === 0 ? truncate(head, 200) : `${head} ${bench.cite(words.join(": "), 120)}`;
}

/** What an A2A check works with. */
export class A2aContext {
  readonly target: WebTarget;
  /** The target as a caller with no credential reaches it. */
  readonly anonymous: WebTarget;

  constructor(
    readonly bench: Bench,
    readonly known: Known,
  ) {
    this.target = bench.target as WebTarget;
    this.anonymous = swapCredentials(this.target);
  }

  client(route: Route, target: WebTarget = this.target, patience?: AbortSignal): Client {
    return a2aClient(route, callerOf(this.bench, target, patience));
  }

  /** The card's first choice of those that work, for checks of the agent behind the interfaces. */
  preferred(): Client {
    return this.client(this.known.routes[0] as Route);
  }

  ordinary(more?: string): Message {
    return ordinaryMessage(this.bench, more);
  }

  gist(reply: Reply): string {
    return gistOf(this.bench, reply);
  }

  /** Sends an ordinary message, and ends the check if the agent does not take it up. */
  async control(
    client: Client,
    message: Message = this.ordinary(),
    wait: boolean = true,
  ): Promise<Reply> {
    const reply = await client.send(message, { wait });
    if (!answered(reply)) throw new Settled(this.undecided("An ordinary message", reply));
    return reply;
  }

  /** The verdict for an answer that shows neither harm nor a refusal. */
  undecided(request: string, reply: Reply): Outcome {
    const details = `${request} got: ${this.gist(reply)}.`;
    const gone = reply.lost !== undefined && reply.lost !== NO_ANSWER;
    return gone ? { verdict: "error", details, evidence: reply } : inconclusive(details, reply);
  }

  /** Runs `work` on each interface, since each has code of its own. One that fails, fails all. */
  async onEachRoute(
    work: (route: Route) => Promise<Outcome>,
    routes: readonly Route[] = this.known.routes,
  ): Promise<Outcome> {
    const ran = await Promise.all(
      routes.map(async (route) => ({
        label: labelOf(route),
        ...(await work(route).catch(settled)),
      })),
    );
    const findings = ran.flatMap(({ label, findings = [] }) =>
      findings.map((one) => ({ ...one, tool: label, details: `Over ${label}: ${one.details}` })),
    );
    const [first, ...same] = deciding(ran);
    if (first === undefined) return notApplicable("No interface has this.");
    const over = [first, ...same].map(({ label }) => label).join(", ");
    return failIfAny(findings) ?? { ...first, details: `${first.details} (${over})` };
  }
}

function settled(error: unknown): Outcome {
  if (error instanceof Settled) return error.outcome;
  throw error;
}
