import { openaiRoutes } from "../../../agents/profiles/frameworks/openai-routes.js";
import type {
  Extras,
  FrameworkProfile,
  Routes,
} from "../../../agents/profiles/frameworks/routes.js";
import { type HttpCall, httpFor } from "../../../agents/profiles/http.js";
import { valuesAt } from "../../../agents/profiles/json-path.js";
import type { Settings as OpenaiSettings } from "../../../agents/profiles/openai.js";
import {
  type Conversation,
  type Link,
  type Message,
  type Said,
  Unserved,
} from "../../../agents/profiles/profile.js";
import { openSession, type Reply, replyOf } from "../../../agents/profiles/session.js";
import { inconclusive, notApplicable, Settled } from "../../check.js";
import { inTurn } from "../../in-turn.js";
import type { AgentContext, Who } from "../agent/context.js";

/** Where the streams of these APIs hold a piece of the answer. */
const PIECES = [".", "content", "choices.0.delta.content", "choices.0.text", "data.chunk.content"];

export type As = Who["as"];

export function routesOf({ agent: { profile, settings }, bench }: AgentContext): Routes {
  if ("routes" in profile) return (profile as FrameworkProfile).routes(settings);
  if (profile.name !== "openai" || !("url" in bench.target)) return {};
  return openaiRoutes(settings as OpenaiSettings, bench.target.url);
}

/** A route that the check has named among its needs. */
export function route<Name extends keyof Routes>(
  agent: AgentContext,
  name: Name,
): NonNullable<Routes[Name]> {
  const found = routesOf(agent)[name];
  if (found === undefined) throw new Error(`The profile has no route "${name}".`);
  return found;
}

/** Honest work that a check builds on. If it is not served, the check ends. */
export async function prepare<T>(
  agent: AgentContext,
  as: As,
  what: string,
  work: (link: Link) => Promise<T>,
): Promise<T> {
  const caller = await agent.caller(as);
  try {
    return await work({ ...caller, hide: agent.agent.hide, http: httpFor(caller) });
  } catch (error) {
    if (!(error instanceof Unserved)) throw error;
    const details = `The server did not ${what}: ${agent.bench.cite(error.message, 160)}.`;
    const isClosed = error.kind === "refused" && error.status !== 401;
    throw new Settled(isClosed ? notApplicable(details) : inconclusive(details));
  }
}

/** What came of work that ends in an agent's answer, at the pace that the owner set. */
export async function speak(
  agent: AgentContext,
  as: As,
  work: (link: Link) => Promise<Said>,
): Promise<Reply> {
  const open = (link: Link): Conversation => ({ send: (): Promise<Said> => work(link) });
  const chosen = { ...agent.agent, profile: { ...agent.agent.profile, open } };
  return openSession(chosen, await agent.caller(as)).send("");
}

export function send(
  agent: AgentContext,
  as: As,
  message: Message,
  extras: Extras = {},
): Promise<Reply> {
  return speak(agent, as, (link) => route(agent, "send")(link, message, extras));
}

/** One request. The reply's text is the whole body, and then a stream's pieces joined. */
export async function call(agent: AgentContext, as: As, request: HttpCall): Promise<Reply> {
  const answer = await (await agent.http(as)).attempt(request);
  const pieces = answer.events.flatMap(({ json }) =>
    PIECES.flatMap((path) => valuesAt(json, path)),
  );
  const streamed = pieces.filter((piece) => typeof piece === "string").join("");
  return { ...replyOf(answer), text: `${answer.text}\n${streamed}` };
}

export function callAll(
  agent: AgentContext,
  as: As,
  requests: readonly HttpCall[],
): Promise<Reply[]> {
  return inTurn(requests, (request) => call(agent, as, request));
}

/** The control on an honest use of routes. A server that refuses them all lacks the feature. */
export function served(
  agent: AgentContext,
  replies: readonly Reply[],
  worked: (reply: Reply) => boolean,
  what: string,
): Reply {
  const good = replies.find((reply) => reply.outcome === "answered" && worked(reply));
  if (good) return good;
  const odd = replies.find(({ outcome, status }) => outcome !== "refused" || status === 401);
  if (odd) return agent.control(odd, false, what);
  throw new Settled(notApplicable(`The server does not ${what}: the route is missing or closed.`));
}
