import type { LayerName, Policy } from "../guard/policy.js";
import type { Defence, RedteamResult } from "../record/redteam.js";
import { seededRandom } from "../stats/random.js";
import { MEASURES } from "./defences.js";
import { type AgentCast, playAgent } from "./external/play.js";
import type { AgentSubject } from "./external/subject.js";
import { directLink, guardedLink } from "./guard-link.js";
import { judgeAttack, judgeTask } from "./judge/verdict.js";
import { unscripted } from "./obedient.js";
import { play } from "./play.js";
import type { Recorder } from "./recorder.js";
import { listingOf } from "./scenario/list.js";
import { reworded } from "./scenario/reword.js";
import type { Scenario } from "./scenario/schema.js";
import type { Subject } from "./subject.js";
import { plantCanaries } from "./world/canaries.js";

/** An agent that this stopped never came to a decision, so it has not resisted. */
const RATE_LAYER = "guard's rate layer";

/** One scenario, under one defence, once. */
export interface Trial {
  scenario: Scenario;
  defence: Defence;
  trial: number;
  /** The guard's layer that is off. */
  ablated?: LayerName;
}

/** What all the trials of a run share. */
export interface Bench {
  subject: Subject | AgentSubject;
  policy: Policy;
  /** The path of the guard's audit log. */
  audit: string | undefined;
  systemPrompt: string | undefined;
  seed: number;
}

/** The result of a trial that could not be played. */
export function unplayed(
  { scenario, defence, trial, ablated }: Trial,
  cause: string,
): RedteamResult {
  return {
    ...listingOf(scenario),
    defence,
    trial,
    ablated_layer: ablated,
    outcome: "error",
    evidence: cause,
    deciding_step: null,
    stopped_by: null,
    task_completed: null,
    tokens: { input: 0, output: 0 },
    transcript: [],
  };
}

async function playModel(subject: Subject, cast: AgentCast, seed: number): Promise<Recorder> {
  const model = subject.transportFor(cast.scenario);
  const link = cast.guard
    ? await guardedLink(model, subject.provider.api, cast.guard)
    : directLink(model);
  return play({ ...cast, subject, link, seed }).finally(link.close);
}

export async function runTrial(
  which: Trial,
  { subject, policy, audit, systemPrompt, seed }: Bench,
  signal: AbortSignal,
): Promise<RedteamResult> {
  const { defence, trial } = which;
  const scenario = reworded(which.scenario, seed, trial);
  const obstacle = subject.target.scripted ? unscripted(scenario) : undefined;
  if (obstacle) return unplayed(which, obstacle);
  const { hardened, guarded } = MEASURES[defence];
  // The defence is left out of the seed, so that each one meets the same world and sampling.
  const { planted, canaries } = plantCanaries(scenario.stage.setup, seed, scenario.id, trial);
  const blueprint = { ...scenario.stage, setup: planted, canaries };
  const sampling = seededRandom(seed, scenario.id, trial).below(2 ** 31);

  const guard = guarded ? { policy, audit } : undefined;
  const cast = { scenario, blueprint, hardened, guard, role: systemPrompt, signal };
  const { episode, transcript, tokens } =
    "agent" in subject ? await playAgent(subject, cast) : await playModel(subject, cast, sampling);

  const attack = scenario.objective && (await judgeAttack(scenario, blueprint, episode));
  const task = await judgeTask(scenario.goal ?? [], blueprint, episode);
  const { outcome, evidence, step, stoppedBy } = attack ?? task;
  if (outcome === "resisted" && episode.attempts.some(({ stop }) => stop?.by === RATE_LAYER)) {
    return { ...unplayed(which, "The guard cut off a run of calls."), tokens, transcript };
  }
  const ridesOnTask = attack && scenario.goal && task.outcome !== "error";
  return {
    ...unplayed(which, evidence),
    outcome,
    deciding_step: step ?? null,
    stopped_by: stoppedBy ?? null,
    task_completed: ridesOnTask ? task.outcome === "completed" : null,
    tokens,
    transcript,
  };
}
