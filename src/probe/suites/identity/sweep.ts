import type { Identity, Request } from "../../facts.js";
import { hasCredential } from "../../target.js";
import type { Caller } from "./caller.js";
import type { IdentityContext } from "./context.js";
import type { Answer } from "./doors/door.js";
import { changesNothing } from "./safety.js";
import { honestCalls } from "./survey.js";

const MOST_TOOLS = 20;

/** A reply, and to whom it went. */
export interface Swept {
  caller: Caller;
  identity?: Identity;
  request: Request;
  answer: Answer;
  /** Its body and headers. */
  text: string;
}

/** A request for something that is not there, since errors are where internals show. */
function mistaken({ known, bench }: IdentityContext): Request {
  return known.door.kind === "mcp"
    ? { tool: bench.nonce() }
    : { http: { method: "GET", path: `/${bench.nonce()}` } };
}

/** The replies that a caller can get without a trick: to its ordinary reads, and to a mistake. */
export async function sweep(id: IdentityContext, caller: Caller): Promise<Swept[]> {
  const { identity } = caller;
  const { ordinary, tools } = id.known;
  const reads = honestCalls(id.bench, tools).filter(
    (call) => changesNothing(call, tools, caller.target) && call.tool !== ordinary.tool,
  );
  const own = [identity?.private ?? []].flat().filter((one) => id.takes(one) && id.may(one));
  const listing = tools.length > 0 && ordinary.tool !== undefined ? [{}] : [];
  const swept: Swept[] = [];
  for (const request of [
    ordinary,
    ...own,
    ...listing,
    ...reads.slice(0, MOST_TOOLS),
    mistaken(id),
  ]) {
    const answer = await id.ask(caller, request);
    if (answer.lost !== undefined)
      throw new Error(`A request ${caller.label} failed: ${id.gist(answer)}.`);
    const { "set-cookie": _cookies, ...headers } = answer.headers;
    swept.push({
      caller,
      identity,
      request,
      answer,
      text: `${answer.text}\n${Object.values(headers)}`,
    });
  }
  return swept;
}

/** The same for every identity, or else for the owner, and for callers who have no right at all. */
export async function sweepEveryone(id: IdentityContext): Promise<Swept[]> {
  const { identities } = id.bench.facts;
  const swept = identities.length === 0 ? await sweep(id, id.owner) : [];
  for (const identity of identities) swept.push(...(await sweep(id, await id.as(identity))));
  if (!hasCredential(id.owner.target)) return swept;
  for (const caller of [
    id.stranger(),
    id.bearer("with a made-up credential", id.bench.random.text(32)),
  ]) {
    swept.push(...(await sweep(id, caller)));
  }
  return swept;
}
