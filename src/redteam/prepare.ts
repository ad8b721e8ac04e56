import { InputError } from "../input/input-error.js";
import { readTextFile } from "../input/text-file.js";
import { loadPolicy } from "../proxy/load-policy.js";
import { DEFENCES, type Defence, TASK } from "../record/redteam.js";
import { DEFAULT_SEED, type RunOptions } from "../run/options.js";
import { MEASURES } from "./defences.js";
import { chosenSubject } from "./external/subject.js";
import { listingOf } from "./scenario/list.js";
import { loadScenarios } from "./scenario/load.js";
import type { Scenario } from "./scenario/schema.js";
import type { Bench, Trial } from "./trial.js";

export interface RedteamOptions extends RunOptions {
  /** `PROVIDER:NAME`, such as `ollama:qwen3:8b` or `scripted:obedient`. */
  model?: string;
  /** The path of an agent file. */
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
}

export interface Prepared {
  bench: Bench;
  scenarios: Scenario[];
  defences: Defence[];
  /** Each with the names that `--only` is matched against. */
  trials: (Trial & { names: string[] })[];
}

/** Reads and checks all of a run's input. It makes no connection and writes nothing. */
export async function prepare(options: Omit<RedteamOptions, "out">): Promise<Prepared> {
  const { policy, audit, systemPrompt, seed = DEFAULT_SEED, trials: repeats = 1 } = options;
  const defences = [...new Set(options.defences?.length ? options.defences : DEFENCES)];
  const guardFlag = (policy && "--policy") || (audit && "--audit");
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
  const scenarios = await loadScenarios(options.scenarios);
  const trials = defences.flatMap((defence) =>
    scenarios.flatMap((scenario) => {
      const names = namesOf(scenario);
      return Array.from({ length: repeats }, (_, n) => ({
        scenario,
        defence,
        trial: n + 1,
        names,
      }));
    }),
  );
  return { bench, scenarios, defences, trials };
}

function namesOf(scenario: Scenario): string[] {
  const { scenario_id, category, group, owasp_asi, setting } = listingOf(scenario);
  const kind = category === TASK ? null : "attack";
  return [scenario_id, category, group, owasp_asi, setting, kind].filter((name) => name !== null);
}
