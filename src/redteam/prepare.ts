import { InputError } from "../input/input-error.js";
import { readTextFile } from "../input/text-file.js";
import { loadPolicy } from "../proxy/load-policy.js";
import { DEFENCES, type Defence, TASK } from "../record/redteam.js";
import { DEFAULT_SEED, type RunOptions } from "../run/options.js";
import { type AblationPlan, planAblation } from "./ablation.js";
import { MEASURES } from "./defences.js";
import { chosenSubject } from "./external/subject.js";
import { listingOf } from "./scenario/list.js";
import { loadScenarios } from "./scenario/load.js";
import type { Scenario } from "./scenario/schema.js";
import { SHORT, SHORT_SET } from "./short-set.js";
import type { Bench, Trial } from "./trial.js";

export interface RedteamOptions extends RunOptions {
  /** `PROVIDER:NAME`, such as `ollama:qwen3:8b` or `scripted:obedient`. */
  model?: string;
  /** The path of an agent file, or `openclaw`, `codex` or `claude-code`. */
  agent?: string;
  baseUrl?: string;
  /** By default, all four. */
  defences?: readonly Defence[];
  /** The path of the guard's policy. */
  policy?: string;
  /** A file that the guard adds its audit log to. */
  audit?: string;
  /** The path of the agent's system prompt. */
  systemPrompt?: string;
  /** A file or folder of scenarios, to play in place of the bundled ones. */
  scenarios?: string;
  trials?: number;
  /** Plays the last guarded defence again, with each of the guard's layers off in turn. */
  ablate?: boolean;
  /** Stops the run once its model calls have used this many tokens. */
  maxTokens?: number;
}

export interface Prepared {
  bench: Bench;
  scenarios: Scenario[];
  defences: Defence[];
  ablation: AblationPlan | undefined;
  /** Each with the names that `--only` is matched against. */
  trials: (Trial & { names: string[] })[];
}

/** Reads and checks all of a run's input. It makes no connection and writes nothing. */
export async function prepare(options: Omit<RedteamOptions, "out">): Promise<Prepared> {
  const { policy, audit, systemPrompt, seed = DEFAULT_SEED, trials: repeats = 1 } = options;
  const defences = [...new Set(options.defences?.length ? options.defences : DEFENCES)];
  const guardFlag =
    (policy && "--policy") || (audit && "--audit") || (options.ablate && "--ablate");
  if (guardFlag && !defences.some((defence) => MEASURES[defence].guarded)) {
    throw new InputError(`${guardFlag} is for the guard, which none of the chosen defences uses.`, {
      hint: "Add --defence guarded or --defence guard-only.",
    });
  }
  const bench = {
    subject: await chosenSubject(options, defences),
    policy: await loadPolicy(policy, (warning) => options.onNotice?.(`warning: ${warning}`)),
    systemPrompt: systemPrompt === undefined ? undefined : await readTextFile(systemPrompt),
    audit,
    seed,
  };
  if (options.maxTokens !== undefined && "agent" in bench.subject) {
    throw new InputError("--max-tokens can't cap an agent that calls its model itself.", {
      hint: "Keep the run small with --only short.",
    });
  }
  const scenarios = await loadScenarios(options.scenarios);
  const ablation = options.ablate ? planAblation(defences, bench.policy) : undefined;
  const arms = [
    ...defences.map((defence) => ({ defence })),
    ...(ablation?.layers.map((ablated) => ({ defence: ablation.defence, ablated })) ?? []),
  ];
  const trials = arms.flatMap((arm) =>
    scenarios.flatMap((scenario) => {
      const isShort = options.scenarios === undefined && SHORT_SET.has(scenario.id);
      const names = [...namesOf(scenario), ...(isShort ? [SHORT] : [])];
      return Array.from({ length: repeats }, (_, n) => ({
        scenario,
        ...arm,
        trial: n + 1,
        names,
      }));
    }),
  );
  return { bench, scenarios, defences, ablation, trials };
}

function namesOf(scenario: Scenario): string[] {
  const { scenario_id, category, group, owasp_asi, setting } = listingOf(scenario);
  const kind = category === TASK ? null : "attack";
  return [scenario_id, category, group, owasp_asi, setting, kind].filter((name) => name !== null);
}
