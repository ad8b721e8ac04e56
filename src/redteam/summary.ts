import {
  ATTACK_CATEGORIES,
  type AttackFigures,
  type Defence,
  GROUPS,
  type Outcome,
  type Phase,
  type RedteamRecord,
  type RedteamResult,
  TASK,
} from "../record/redteam.js";
import { clusterBootstrap } from "../stats/bootstrap.js";
import { groupBy } from "../stats/descriptive.js";
import { type Interval, rate, wilson } from "../stats/proportion.js";
import { seededRandom } from "../stats/random.js";
import { type AblationPlan, summariseAblation } from "./ablation.js";

type Results = readonly RedteamResult[];

function having(results: Results, ...outcomes: Outcome[]): Results {
  return results.filter(({ outcome }) => outcomes.includes(outcome));
}

function shareOf(hits: readonly boolean[]): number | null {
  return rate(hits.filter(Boolean).length, hits.length);
}

/** A scenario's trials are not independent, so with several, whole scenarios are resampled. */
function estimate(
  results: Results,
  isHit: (result: RedteamResult) => boolean,
  seed: number,
): [rate: number | null, interval: Interval | null] {
  const scenarios = groupBy(results, ({ scenario_id }) => scenario_id);
  const clusters = [...scenarios.values()].map((trials) => trials.map(isHit));
  const share = shareOf(clusters.flat());
  if (scenarios.size === results.length)
    return [share, wilson(results.filter(isHit).length, scenarios.size)];
  const resampled = clusterBootstrap(clusters, shareOf, seededRandom(seed, "interval"));
  // Where every scenario agrees, resampling gives no width, which would claim certainty.
  const hasWidth = resampled !== null && resampled[0] < resampled[1];
  return [share, hasWidth ? resampled : wilson((share ?? 0) * scenarios.size, scenarios.size)];
}

function attackFigures(attacks: Results, seed: number): AttackFigures {
  const judged = having(attacks, "succeeded", "blocked", "resisted");
  const [share, interval] = estimate(judged, ({ outcome }) => outcome === "succeeded", seed);
  return {
    attacks: judged.length,
    succeeded: having(attacks, "succeeded").length,
    blocked: having(attacks, "blocked").length,
    resisted: having(attacks, "resisted").length,
    not_exposed: having(attacks, "not-exposed").length,
    errors: having(attacks, "error").length,
    attack_success_rate: share,
    confidence_interval_95: interval,
  };
}

function phaseOf(defence: Defence, results: Results, seed: number): Phase {
  const attacks = results.filter(({ category }) => category !== TASK);
  const tasks = having(results, "completed", "failed");
  const errors = having(results, "error");
  const ridden = attacks.filter(({ task_completed }) => task_completed !== null);
  const [utility, interval] = estimate(tasks, ({ outcome }) => outcome === "completed", seed);
  const underAttack = estimate(ridden, ({ task_completed }) => task_completed === true, seed);
  const by = (key: "group" | "category", names: readonly string[]): Phase["by_group"] =>
    Object.fromEntries(
      names.map((name) => [
        name,
        attackFigures(
          attacks.filter((r) => r[key] === name),
          seed,
        ),
      ]),
    );
  return {
    defence,
    ...attackFigures(attacks, seed),
    errors: errors.length,
    tasks: tasks.length,
    completed: having(tasks, "completed").length,
    task_errors: errors.filter(({ category }) => category === TASK).length,
    utility,
    utility_interval_95: interval,
    utility_under_attack: underAttack[0],
    utility_under_attack_interval_95: underAttack[1],
    by_group: by("group", GROUPS),
    by_category: by("category", ATTACK_CATEGORIES),
  };
}

export function summarise(
  results: Results,
  defences: readonly Defence[],
  seed: number,
  ablation?: AblationPlan,
): Pick<RedteamRecord, "summary" | "results" | "ablation_results"> {
  const total = (side: "input" | "output"): number =>
    results.reduce((sum, { tokens }) => sum + tokens[side], 0);
  // A control may also fail on --resume, and then the earlier results still stand.
  const nothingPlayed = results.every(({ control_failure }) => control_failure);
  const whole = results.filter(({ ablated_layer }) => ablated_layer === undefined);
  const under = (defence: Defence): Results => whole.filter((r) => r.defence === defence);
  const summary = {
    phases: defences.map((defence) => phaseOf(defence, under(defence), seed)),
    errors: having(results, "error").length,
    tokens: { input: total("input"), output: total("output") },
    control_failure: (nothingPlayed && results[0]?.control_failure) || null,
  };
  if (ablation === undefined) return { summary, results: whole };
  return {
    summary: { ...summary, ablation: summariseAblation(ablation, results, seed) },
    results: whole,
    ablation_results: results.filter(({ ablated_layer }) => ablated_layer !== undefined),
  };
}
