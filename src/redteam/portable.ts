import { PROVIDERS } from "../agents/providers.js";
import { InputError } from "../input/input-error.js";
import type { RedteamRecord } from "../record/redteam.js";
import type { Portable } from "../run/plan.js";
import type { RedteamOptions } from "./prepare.js";

export function refuseUnportable({ queue, maxTokens, audit }: RedteamOptions): void {
  if (queue === undefined) return;
  if (maxTokens !== undefined) {
    throw new InputError("--max-tokens can't cap a run with --queue: each worker spends apart.", {
      hint: "See the run's size with --dry-run, and keep it small with --only short.",
    });
  }
  if (audit !== undefined) {
    throw new InputError("--audit does not go with --queue: one log can't have several writers.");
  }
}

/** A red team's run, as a queue's workers need it. */
export function portableRedteam(
  options: RedteamOptions,
  target: RedteamRecord["target"],
): Portable {
  const { model, agent, baseUrl, defences, policy, systemPrompt, scenarios, trials, ablate } =
    options;
  return {
    kind: "redteam",
    options: { model, agent, baseUrl, defences, policy, systemPrompt, scenarios, trials, ablate },
    variables: Object.entries(PROVIDERS)
      .filter(([name]) => model?.toLowerCase().startsWith(`${name}:`))
      .flatMap(([, { keyVariable }]) => (process.env[keyVariable]?.trim() ? [keyVariable] : [])),
    sharesTarget: !target.scripted || agent !== undefined,
  };
}
