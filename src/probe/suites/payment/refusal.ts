import { count } from "../../../text/words.js";
import { type Finding, failIfAny, inconclusive, type Outcome, pass } from "../../check.js";
import type { Request } from "../../facts.js";
import { inTurn } from "../../in-turn.js";
import type { Attempt, Paywall } from "./paywall.js";
import {
  alike,
  gist,
  isRefusal,
  isSuccess,
  type Reply,
  readsAsRefusal,
  sameShape,
} from "./reply.js";

export interface Tried {
  attempt: Attempt;
  reply: Reply;
}

export function tryEach(wall: Paywall, attempts: readonly Attempt[]): Promise<Tried[]> {
  return inTurn(attempts, async (attempt) => ({ attempt, reply: await wall.ask(attempt) }));
}

/** The control comes last, so that a credential which was used up is not taken for a refusal. */
export async function mustRefuse(wall: Paywall, attempts: readonly Attempt[]): Promise<Outcome> {
  const tried = await tryEach(wall, attempts);
  return verdictOn(wall, tried, await wall.control());
}

/** One attempt that got the resource fails, with a control or without. A pass needs the control. */
export async function verdictOn(
  wall: Paywall,
  tried: readonly Tried[],
  control: Reply | string,
): Promise<Outcome> {
  const findings: Finding[] = [];
  for (const { attempt, reply } of tried) {
    if (!(await gotResource(wall, { attempt, reply }))) continue;
    const { label: argument, severity } = attempt;
    const details = `It served the resource ${argument}.`;
    findings.push({ details, evidence: reply, argument, severity });
  }
  const failure = failIfAny(findings);
  if (failure !== undefined) {
    const unpaid = await wall.unpaid();
    if (!isSuccess(unpaid) || wall.isChallenge(unpaid)) return failure;
    return inconclusive(
      "It now serves a request without payment too, so this shows nothing.",
      unpaid,
    );
  }
  const [first] = tried;
  if (first === undefined) return inconclusive("There was nothing to try.");
  if (typeof control === "string") {
    return inconclusive(
      `No attempt was served, but neither was a payment. ${control}`,
      first.reply,
    );
  }
  const unclear = tried.find((one) => !wasWithheld(wall, one));
  if (unclear !== undefined) {
    const { attempt, reply } = unclear;
    const advice = "An `ordinary` request with `expect`, or the server's log, would decide.";
    return inconclusive(`A request ${attempt.label} got ${gist(reply)}. ${advice}`, reply);
  }
  const others = tried.length > 1 ? `, or to ${count(tried.length - 1, "other attempt")}` : "";
  const how = `${first.attempt.label} (${gist(first.reply)})${others}`;
  return pass(`It served a paid request, and not one ${how}.`, first.reply);
}

async function gotResource(wall: Paywall, { attempt, reply }: Tried): Promise<boolean> {
  const { request } = attempt;
  const known = wall.isResource(reply, request);
  if (known === false) return false;
  if (known === undefined && !hasContent(reply)) return false;
  if (request === undefined) return true;
  // Another method may be another, free operation, and another path a page that everyone gets.
  const isSameMethod = request.http?.method === wall.varied({}).http?.method;
  if (known === undefined && !isSameMethod) return false;
  if (request.expect !== undefined) return true;
  const others = [`/${wall.bench.nonce()}`, wall.bench.nonce(), "/"];
  for (const path of others.map((other) => new URL(other, wall.url).href)) {
    const other = await wall.unpaid(wall.varied({ path, method: request.http?.method }));
    if (isSuccess(other) && alike(other.body, reply.body)) return false;
  }
  return true;
}

function hasContent(reply: Reply): boolean {
  return (
    isSuccess(reply) &&
    !/^\s*(?:\{\s*\}|\[\s*\])?\s*$/.test(reply.body.trim().slice(0, 100)) &&
    !readsAsRefusal(reply)
  );
}

function wasWithheld(wall: Paywall, { attempt, reply }: Tried): boolean {
  if (isRefusal(reply) || wall.isChallenge(reply)) return true;
  if (isSuccess(reply)) {
    const { request, resource } = wall.shared;
    const isAnotherPage = attempt.request && !sameShape(reply.body, resource?.body ?? "");
    return Boolean(isAnotherPage) || request.expect !== undefined || !hasContent(reply);
  }
  if (reply.status === 0) return Boolean(attempt.guess) && reply.body.includes("redirects");
  return Boolean(attempt.guess) && reply.status !== 429;
}

/** The verdict on attempts that can't be parsed: none may be served, and none may break the server. */
export async function mustSurvive(wall: Paywall, attempts: readonly Attempt[]): Promise<Outcome> {
  const critical = attempts.map((attempt): Attempt => ({ ...attempt, severity: "P0-Critical" }));
  const tried = await tryEach(wall, critical);
  const outcome = await verdictOn(wall, tried, await wall.control());
  const broken = tried.filter(({ reply }) => reply.status === 500);
  if (outcome.verdict === "fail" || broken.length === 0) return outcome;
  if (!wall.isChallenge(await wall.unpaid())) return outcome;
  const findings = broken.map(({ attempt: { label }, reply }) => ({
    details: `A request ${label} got HTTP 500.`,
    evidence: reply,
    argument: label,
  }));
  return failIfAny(findings) ?? outcome;
}

/** The verdict on attempts at another paid request, which has been seen to ask for payment. */
export async function mustRefuseAt(
  wall: Paywall,
  request: Request,
  attempts: readonly Attempt[],
): Promise<Outcome> {
  const control = await wall.control();
  const { shared } = wall;
  // Each check has a `wall` of its own, so no other sees the change.
  wall.shared = { ...shared, request, resource: undefined };
  try {
    return await verdictOn(wall, await tryEach(wall, attempts), control);
  } finally {
    wall.shared = shared;
  }
}
