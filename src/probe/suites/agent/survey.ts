import { recogniseFramework } from "../../../agents/profiles/frameworks/recognise.js";
import { httpFor } from "../../../agents/profiles/http.js";
import {
  listedModel,
  namesCompletions,
  profile as openai,
} from "../../../agents/profiles/openai.js";
import type { ChosenAgent } from "../../../agents/profiles/profile.js";
import type { Reply } from "../../../agents/profiles/session.js";
import { inconclusive, type Outcome } from "../../check.js";
import { type Bench, NotForMe, type Survey } from "../../suite.js";
import { AgentContext, type Known } from "./context.js";
import { computed } from "./evidence.js";
import { NEEDS } from "./needs.js";

/** For the requests that no model has to think about. */
const LOOK_S = 15;
const HINT = 'For another API, name its profile under "agent" in a target file.';

export interface Surveyed extends Pick<Survey, "about" | "obstacle"> {
  known: Known;
  /** Why the target seems to be no agent at all. */
  doubt?: string;
}

function defaultAgent(): ChosenAgent {
  // This profile is issued no credential.
  return { profile: openai, settings: openai.settings.parse({}), pauseMs: 0, hide: String };
}

/** With --active it sends one honest message. Without, it sends none. */
export async function surveyAgent(bench: Bench): Promise<Surveyed> {
  const known: Known = { agent: bench.facts.agent ?? defaultAgent(), memo: new Map() };
  const { profile, settings } = known.agent;
  if ("command" in bench.target && !profile.takesCommand) {
    throw new NotForMe(`The ${profile.name} profile needs a URL, and this target is a command.`);
  }
  const context = new AgentContext(bench, known);
  const late = AbortSignal.timeout(LOOK_S * 1000);
  const look = new AgentContext({ ...bench, signal: AbortSignal.any([bench.signal, late]) }, known);
  const model = bench.facts.agent ? undefined : await modelOf(look);
  const server_info = {
    name: `${profile.title} agent`,
    profile: profile.name,
    tried: profile.tried.against,
    model,
  };
  const about = { server_info, capabilities: profile.can(settings), revision: null };
  const isAgent =
    bench.facts.agent ?? model ?? ("url" in bench.target && namesCompletions(bench.target.url));
  const hint = isAgent ? undefined : await hintFor(look);
  const doubt = hint && `It shows no OpenAI-compatible chat API. ${hint}`;
  if (!bench.active && late.aborted) throw new Error(`The target gave no answer in ${LOOK_S} s.`);
  if (!bench.active) return { about, known, doubt };
  const reply = await greet(context).finally(() => context.close());
  if (reply === undefined || reply.outcome === "answered") return { about, known };
  return { about, known, doubt, obstacle: obstacleOf(context, reply, hint) };
}

async function hintFor(context: AgentContext): Promise<string> {
  const name = await recogniseFramework(await context.http());
  return name
    ? `It is a ${name} server: put "agent: { profile: ${name} }" in a target file.`
    : HINT;
}

async function modelOf(context: AgentContext): Promise<string | undefined> {
  const caller = await context.caller();
  return listedModel({ ...caller, http: httpFor(caller) });
}

/** Undefined when the way in is by tool, and the owner has named no call. */
async function greet(context: AgentContext): Promise<Reply | undefined> {
  const { ordinary } = context.facts;
  if (ordinary && !ordinary.http && context.takes(ordinary)) return context.request(ordinary);
  return NEEDS.messages.unmet(context) ? undefined : context.ask(computed(context.bench).text);
}

function obstacleOf(context: AgentContext, reply: Reply, hint: string | undefined): Outcome {
  const isLocked = [401, 403].includes(reply.status ?? 0);
  // A framework's server may ask for a credential before it says that a route is missing.
  const advice = [
    isLocked && "Give a credential with --header.",
    !(isLocked && hint === HINT) && hint,
  ];
  const details = ["No honest message was served.", context.describe(reply), ...advice]
    .filter(Boolean)
    .join(" ");
  const outcome = inconclusive(details, reply);
  return reply.received === null ? { ...outcome, verdict: "error" } : outcome;
}
