import { findCard, labelOf, type Route, routesOf } from "../../../protocols/a2a/card.js";
import { a2aClient } from "../../../protocols/a2a/client.js";
import type { Reply } from "../../../protocols/a2a/reply.js";
import type { Incoming } from "../../../protocols/a2a/transport.js";
import type { Json } from "../../../protocols/json.js";
import { inconclusive, type Outcome } from "../../check.js";
import { type Bench, NotForMe, type Survey } from "../../suite.js";
import { hasCredential, type WebTarget } from "../../target.js";
import { callerOf, gistOf, type Known, ordinaryMessage } from "./context.js";
import { answered, challenged, listed, saysNoSuchTask, unusedId } from "./replies.js";

interface Tried {
  route: Route;
  reply: Reply;
  works: boolean;
}

/** Reads the card, and tries an honest request on each interface. */
export async function surveyAgent(bench: Bench): Promise<{ about: Survey["about"]; known: Known }> {
  const { target } = bench;
  if (!("url" in target)) throw new NotForMe("A2A is served over HTTP: give the agent's --url.");
  const { card, reply } = await findCard(callerOf(bench, target, bench.patience()));
  if (card === undefined) throw noCard(target, reply);
  bench.ready();

  const declared = routesOf(card, target.url);
  const tried = await Promise.all(declared.map((route) => tryRoute(bench, target, route)));
  const routes = tried.filter(({ works }) => works).map(({ route }) => route);
  return {
    about: {
      server_info: { name: card.name ?? null, version: card.version ?? null },
      capabilities: card.capabilities ?? null,
      revision: (routes[0] ?? declared[0])?.version ?? null,
    },
    known: {
      card,
      cardReply: reply,
      routes,
      unusable: tried.filter(({ works }) => !works),
      unserved: routes.length > 0 ? undefined : whyUnserved(bench, card, tried),
    },
  };
}

function noCard(target: WebTarget, { status, lost }: Incoming): Error {
  if (lost !== undefined) return new Error(`Can't reach the agent: ${lost}.`);
  if (status === 401 || status === 403) {
    return new NotForMe(`Asking for an agent card got HTTP ${status}. ${credentialAdvice(target)}`);
  }
  return new NotForMe(
    "No A2A agent card is at this URL, or at /.well-known/agent-card.json or agent.json under " +
      "it or its origin. If the card is elsewhere, give its own URL.",
  );
}

function credentialAdvice(target: WebTarget): string {
  return hasCredential(target)
    ? "The credential that was given was refused."
    : 'Give a credential with --header "Authorization: Bearer ...".';
}

/** A card may give a wrong path, so the URL that the user named is tried next. */
async function tryRoute(bench: Bench, target: WebTarget, route: Route): Promise<Tried> {
  const first = await tryHonestly(bench, target, route);
  const url = new URL(target.url.origin + target.url.pathname);
  if (first.works || first.reply.status !== 404 || url.href === route.url.href) return first;
  const second = await tryHonestly(bench, target, { ...route, url });
  return second.works ? second : first;
}

async function tryHonestly(bench: Bench, target: WebTarget, route: Route): Promise<Tried> {
  const client = a2aClient(route, callerOf(bench, target, bench.patience()));
  if (bench.active) {
    const reply = await client.send(ordinaryMessage(bench));
    const { message, expect } = bench.facts.ordinary ?? {};
    const expected = message === undefined || reply.said.includes(expect ?? "");
    return { route, reply, works: answered(reply) && expected };
  }
  const reply = await client.get(unusedId());
  if (saysNoSuchTask(reply)) {
    // A fixed refusal says the same to a request that names no task.
    const other = await client.extendedCard();
    return { route, reply, works: !saysNoSuchTask(other) };
  }
  return { route, reply, works: reply.lost === undefined && listed(await client.list()) };
}

function whyUnserved(bench: Bench, card: Json, tried: readonly Tried[]): Outcome {
  const [first] = tried;
  if (first === undefined) {
    const sent = { interfaces: card.supportedInterfaces ?? card.url ?? null };
    const why = "The card declares no JSON-RPC or REST interface, and Assay speaks no other.";
    return inconclusive(why, { sent: null, received: sent });
  }
  const { route, reply } = first;
  const asked = bench.active ? "An ordinary message" : "Looking up a task";
  const advice = [
    challenged(reply) && credentialAdvice(bench.target as WebTarget),
    route.elsewhere !== undefined &&
      `The card names ${bench.cite(route.elsewhere)}, which was sent nothing: the same path was ` +
        "tried on the origin that you gave. To probe that origin, give it as --url.",
    !challenged(reply) &&
      reply.lost === undefined &&
      (bench.active
        ? "Give a message that it serves, and what to `expect`, as `ordinary` in a target file."
        : "With --active, an ordinary message can be the control."),
  ];
  const details = [
    `The agent has a card but served no honest request. ${asked} over ${labelOf(route)} got: ${gistOf(bench, reply)}.`,
    ...advice.filter(Boolean),
  ].join(" ");
  const gone = tried.every((each) => each.reply.lost !== undefined);
  return { verdict: gone ? "error" : "inconclusive", details, evidence: reply };
}
