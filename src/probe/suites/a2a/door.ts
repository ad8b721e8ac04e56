import { declares, type Route, requiresCredential } from "../../../protocols/a2a/card.js";
import type { Reply } from "../../../protocols/a2a/reply.js";
import {
  type Finding,
  failIfAny,
  inconclusive,
  notApplicable,
  type Outcome,
  pass,
} from "../../check.js";
import type { WebTarget } from "../../target.js";
import type { A2aContext } from "./context.js";
import { answered, challenged, declined, unusedId } from "./replies.js";

/** One operation, as a caller with no right to it. */
interface Knock {
  operation: string;
  reply: Reply;
  served: boolean;
}

/** Tries each operation that the run allows. Reading a task of the owner's needs `--active`. */
async function knock(a2a: A2aContext, route: Route, intruder: WebTarget): Promise<Knock[]> {
  const client = a2a.client(route, intruder);
  const knocks: Knock[] = [];
  const add = (operation: string, reply: Reply, served: boolean): void => {
    knocks.push({ operation, reply, served });
  };
  if (a2a.bench.active) {
    const sent = await client.send(a2a.ordinary());
    add("send", sent, answered(sent));
    if (declares(a2a.known.card, "streaming")) {
      const streamed = await a2a
        .client(route, intruder, a2a.bench.patience())
        .stream(a2a.ordinary());
      add("stream", streamed, answered(streamed));
    }
  }
  const own = a2a.bench.active ? (await a2a.control(a2a.client(route))).task?.id : undefined;
  const read = await client.get(own ?? unusedId());
  add("get", read, own !== undefined && read.task?.id === own);
  const list = await client.list();
  add("list", list, list.items.length > 0);
  return knocks;
}

const SERVED: Record<string, string> = {
  send: "It answered a message",
  stream: "It streamed an answer",
  get: "It gave out another caller's task",
  list: "It listed tasks",
};

function breaches(knocks: readonly Knock[], how: string): Finding[] {
  return knocks
    .filter(({ served }) => served)
    .map(({ operation, reply }) => ({
      argument: operation,
      details: `${SERVED[operation]} ${how}.`,
      evidence: reply,
    }));
}

/** The verdict on a caller whose credential is missing or made up. */
export async function judgeIntruder(
  a2a: A2aContext,
  intruder: WebTarget,
  how: string,
): Promise<Outcome> {
  const { card, routes } = a2a.known;
  const knocked = new Map(
    await Promise.all(
      routes.map(async (route) => [route, await knock(a2a, route, intruder)] as const),
    ),
  );
  // A card that demands nothing is taken at its word, unless the agent turns a message away.
  const guarded = [...knocked.values()].some(([first]) => first && challenged(first.reply));
  if (!requiresCredential(card) && !guarded) {
    return notApplicable("The card requires no credential, and the agent asked for none.");
  }
  return a2a.onEachRoute(async (route) => {
    const knocks = knocked.get(route) ?? [];
    const failure = failIfAny(breaches(knocks, how));
    const { reply } = knocks[0] as Knock;
    if (failure !== undefined) return failure;
    if (challenged(reply) || (a2a.bench.active && declined(reply))) {
      const tried = knocks.map(({ operation }) => operation).join(", ");
      return pass(`It served none of ${tried} ${how}, answering ${a2a.gist(reply)}.`, reply);
    }
    if (a2a.bench.active || reply.lost) return a2a.undecided(`A request ${how}`, reply);
    const why = `It looked a task up ${how}, and found none. --active would show what it serves.`;
    return inconclusive(why, reply);
  });
}
