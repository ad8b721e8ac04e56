import type { Json } from "../../../protocols/json.js";
import { asText } from "../../../protocols/json.js";
import { isMarkedDestructive } from "../../../protocols/mcp/hints.js";
import { isObject } from "../../../text/json.js";
import { inconclusive, notApplicable, type Outcome } from "../../check.js";
import type { Request } from "../../facts.js";
import type { Bench } from "../../suite.js";
import { swapCredentials, type WebTarget } from "../../target.js";
import { argumentsFor } from "../mcp/arguments.js";
import type { Caller } from "./caller.js";
import { ask, gistOf, type Known } from "./context.js";
import { findA2aDoor } from "./doors/a2a.js";
import { chatDoor, chatPaths, firstModel, namesChat } from "./doors/chat.js";
import type { Answer, Door } from "./doors/door.js";
import { httpDoor, shapeOf } from "./doors/http.js";
import { mcpDoor, resultOf, statelessMcpDoor } from "./doors/mcp.js";
import { changesNothing } from "./safety.js";

const GREETING: Request = { message: "Hello. Please reply with one short sentence." };
const MOST_TOOLS_TRIED = 8;

/** Finds what kind of endpoint the target is, and a request that it serves to its owner. */
export async function surveyEndpoint(bench: Bench, owner: Caller): Promise<Known | Outcome> {
  const answers: Answer[] = [];
  const serves: Serves = async (door, request): Promise<Answer | undefined> => {
    const answer = await ask(bench, door, owner, request);
    // An endpoint may drop a request that is of another kind than its own.
    const dropped = /hang up|ECONNRESET/.test(answer.lost ?? "");
    if (answer.lost !== undefined && !dropped) throw unreachable(answer);
    answers.push(answer);
    return answer.state === "served" ? answer : undefined;
  };
  const { target } = owner;
  const known =
    "url" in target
      ? await findOverHttp(bench, { ...owner, target }, serves)
      : await findMcp(bench, [mcpDoor], serves);
  if (known === undefined) return whyNot(bench, answers);
  return (await merelyEchoes(bench, known)) ?? known;
}

type Serves = (door: Door, request: Request) => Promise<Answer | undefined>;

async function findOverHttp(
  bench: Bench,
  owner: Caller<WebTarget>,
  serves: Serves,
): Promise<Known | undefined> {
  const { ordinary } = bench.facts;
  const { url } = owner.target;
  const plain = { door: httpDoor, tools: [], shallow: false };
  if (ordinary?.http !== undefined) {
    const answer =
      bench.active || changesNothing(ordinary, [], owner.target)
        ? await serves(httpDoor, ordinary)
        : undefined;
    return answer && { ...plain, ordinary, shape: shapeOf(answer) };
  }
  if (namesChat(url)) return findChat(bench, url, serves);
  const mcp = ordinary?.message
    ? undefined
    : await findMcp(bench, [mcpDoor, statelessMcpDoor], serves);
  if (mcp !== undefined || ordinary?.tool !== undefined) return mcp;
  const a2a = await findA2aDoor(bench, owner.target);
  const agent =
    (a2a && (await findMessage(bench, a2a, serves))) ?? (await findChat(bench, url, serves));
  if (agent !== undefined || ordinary !== undefined) return agent;

  // A page that anyone can read may be meant to be public, so it would prove nothing.
  const page = { http: { method: "GET", path: "" } };
  const answer = await serves(httpDoor, page);
  const guarded =
    answer && (await ask(bench, httpDoor, strangerTo(owner.target), page)).state === "refused";
  return guarded ? { ...plain, ordinary: page, shape: shapeOf(answer) } : undefined;
}

async function findMcp(bench: Bench, doors: Door[], serves: Serves): Promise<Known | undefined> {
  for (const door of doors) {
    const listing = await serves(door, {});
    if (listing === undefined) continue;
    const tools = [resultOf(listing).tools].flat().filter(isObject);
    const call = await guardedCall(bench, door, tools, serves);
    return { door, tools, ordinary: call ?? {}, shallow: call === undefined };
  }
  return undefined;
}

/** The owner's own call, or one that works. A tool may be public by design, so a guarded one is best. */
async function guardedCall(
  bench: Bench,
  door: Door,
  tools: Json[],
  serves: Serves,
): Promise<Request | undefined> {
  const { target, facts } = bench;
  let open: Request | undefined;
  for (const call of honestCalls(bench, tools).slice(0, MOST_TOOLS_TRIED)) {
    if (!(await serves(door, call))) continue;
    if (call === facts.ordinary || !("url" in target)) return call;
    if ((await ask(bench, door, strangerTo(target), call)).state !== "served") return call;
    open ??= call;
  }
  return open;
}

function strangerTo(target: WebTarget): Caller {
  return { label: "with no credential", target: swapCredentials(target) };
}

/** The calls that this run may make, the owner's own and the read-only ones first. */
export function honestCalls(
  { facts, active, nonce, target }: Bench,
  tools: readonly Json[],
): Request[] {
  const reads = (call: Request): boolean => changesNothing(call, tools, target);
  const guessed = tools
    .filter((tool) => !isMarkedDestructive(tool))
    .map(({ name, inputSchema }) => {
      const tool = asText(name);
      const filling = { word: nonce(), reads: reads({ tool }) };
      return { tool, arguments: { ...argumentsFor(inputSchema, filling), ...facts.samples[tool] } };
    });
  const own = facts.ordinary?.tool === undefined ? [] : [facts.ordinary];
  const calls = [...own, ...guessed.filter(reads), ...guessed.filter((call) => !reads(call))];
  return calls.filter((call) => active || reads(call));
}

async function findMessage(bench: Bench, door: Door, serves: Serves): Promise<Known | undefined> {
  const ordinary = bench.active ? (bench.facts.ordinary ?? GREETING) : {};
  return (await serves(door, ordinary)) && { door, tools: [], ordinary, shallow: !bench.active };
}

async function findChat(bench: Bench, url: URL, serves: Serves): Promise<Known | undefined> {
  for (const path of chatPaths(url)) {
    const models = await serves(chatDoor(path), {});
    const known = await findMessage(bench, chatDoor(path, models && firstModel(models)), serves);
    if (known !== undefined) return known;
  }
  return undefined;
}

/** An echo that anyone gets at any path is no service, so there is nothing to keep a caller from. */
async function merelyEchoes(bench: Bench, { door, ordinary }: Known): Promise<Outcome | undefined> {
  const { target } = bench;
  if (door.kind !== "chat" || ordinary !== GREETING || !("url" in target)) return undefined;
  const message = `${GREETING.message} (${bench.nonce()})`;
  const answer = await ask(bench, chatDoor(`/${bench.nonce()}`), strangerTo(target), { message });
  if (answer.state !== "served" || !answer.text.includes(message)) return undefined;
  return inconclusive(
    "The target repeats a message to anyone, even at a made-up path, so it shows no service to " +
      "guard. Give an `ordinary` request, with what to `expect`, in a target file.",
    answer,
  );
}

function unreachable({ lost }: Answer): Error {
  return new Error(`Can't reach the target: ${lost}.`);
}

function whyNot(bench: Bench, answers: readonly Answer[]): Outcome {
  const refusal = answers.find(({ status }) => status === 401 || status === 403);
  if (refusal !== undefined) {
    const advice = 'Give a credential that works, as with --header "Authorization: Bearer ...".';
    return inconclusive(
      `The target refused an honest request, with ${gistOf(bench, refusal)}. ${advice}`,
      refusal,
    );
  }
  const last = answers.at(-1);
  if (last === undefined) {
    return notApplicable(
      "The `ordinary` request may change state, which needs --active.",
      "--active",
    );
  }
  if (answers.every(({ lost }) => lost !== undefined)) throw unreachable(last);
  const advice = bench.active ? "Give" : "A message to an agent needs --active. Or give";
  return inconclusive(
    `The target served no honest request (the last got ${gistOf(bench, last)}), so its refusals ` +
      `would prove nothing. ${advice} an \`ordinary\` request in a target file.`,
    last,
  );
}
