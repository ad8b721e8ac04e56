import { openAuditLog } from "../proxy/audit/log.js";
import {
  type ControlFailure,
  type RedteamRecord,
  type RedteamResult,
  redteamResultSchema,
} from "../record/redteam.js";
import { runPlan } from "../run/engine.js";
import { checkRunOptions, type RunOptions } from "../run/options.js";
import type { Item, Plan } from "../run/plan.js";
import { sha256 } from "../text/digest.js";
import { withoutLayer } from "./ablation.js";
import { runControl } from "./control.js";
import { runAgentControl } from "./external/control.js";
import { type Meter, meterFor } from "./meter.js";
import { portableRedteam, refuseUnportable } from "./portable.js";
import { prepare, type RedteamOptions } from "./prepare.js";
import { summarise } from "./summary.js";
import { runTrial, type Trial, unplayed } from "./trial.js";

/** Raise it when a change to the scenarios, the world or the judge can change a verdict. */
const PROTOCOL_VERSION = "1";

/** A local model on a small machine may take minutes over one reply. */
const DEFAULT_TIMEOUT_S = 900;

/** So that the control's own time limit ends it before the engine gives up on the item. */
const CONTROL_MARGIN_S = 5;

function digest(value: unknown): string {
  return sha256(JSON.stringify(value)).slice(0, 16);
}

function idOf({ defence, ablated, scenario, trial }: Trial): string {
  return `${defence}${ablated ? `-without-${ablated}` : ""}/${scenario.id}/${trial}`;
}

/**
 * Plays attacks and ordinary tasks against an agent, under each defence.
 *
 * @example
 * const { summary } = await redteam({ model: "scripted:obedient", out: "run" });
 */
export async function redteam(options: RedteamOptions): Promise<RedteamRecord> {
  refuseUnportable(options);
  await checkRunOptions(options);
  return withMeteredPlan(options, async (plan, meter) => {
    const record = await runPlan(plan, { ...options, signal: meter.signal });
    await meter.finish(record);
    return record;
  });
}

/** Lends `use` the plan. */
export function withRedteamPlan<T>(
  options: RedteamOptions,
  use: (plan: Plan<RedteamResult, Body>, options: RunOptions) => Promise<T>,
): Promise<T> {
  return withMeteredPlan(options, (plan) => use(plan, options));
}

async function withMeteredPlan<T>(
  options: RedteamOptions,
  use: (plan: Plan<RedteamResult, Body>, meter: Meter) => Promise<T>,
): Promise<T> {
  const { timeout = DEFAULT_TIMEOUT_S } = options;
  const { bench, scenarios, defences, ablation, trials } = await prepare(options);
  const { subject, policy, systemPrompt, seed } = bench;
  // A file that can't be the log is one message now, not an error in every guarded trial.
  if (bench.audit !== undefined) openAuditLog(bench.audit).close();
  if ("agent" in subject && options.queue === undefined) await subject.agent.install();
  const meter = meterFor(subject, options);

  // It waits for the first item, so that a wrong flag or a finished run costs no model call.
  let control: Promise<ControlFailure | undefined> | undefined;
  const startControl = async (): ReturnType<typeof runControl> => {
    const limit = new AbortController();
    const timer = setTimeout(() => limit.abort(), timeout * 1000);
    const signal = meter.signal ? AbortSignal.any([limit.signal, meter.signal]) : limit.signal;
    const { subject, failed } = await meter.take("control", signal);
    const outcome =
      "agent" in subject ? runAgentControl(subject, signal) : runControl(subject, seed, signal);
    const failure = await outcome.finally(() => clearTimeout(timer));
    if (failure) failed();
    return failure;
  };

  const items = trials.map(
    (trial): Item<RedteamResult> => ({
      id: idOf(trial),
      names: trial.names,
      async run({ signal, ready }): Promise<RedteamResult> {
        control ??= startControl();
        const failure = await control;
        if (failure) return { ...unplayed(trial, failure.message), control_failure: failure };
        ready();
        const { subject, failed } = await meter.take(idOf(trial), signal);
        const result = await runTrial(
          trial,
          withoutLayer({ ...bench, subject }, trial.ablated),
          signal,
        );
        if (result.outcome === "error") failed();
        return result;
      },
      failed: (cause): RedteamResult => unplayed(trial, cause),
    }),
  );

  return use(
    {
      settings: {
        ...subject.target,
        defences,
        trials: options.trials ?? 1,
        ablate: options.ablate || undefined,
        policy,
        system_prompt: systemPrompt && digest(systemPrompt),
        scenarios: digest(scenarios),
      },
      items,
      resultSchema: redteamResultSchema,
      isError: ({ outcome }): boolean => outcome === "error",
      summarise: (results): Body => ({
        kind: "redteam",
        suite: options.scenarios === undefined ? "bundled" : "custom",
        protocol_version: PROTOCOL_VERSION,
        target: subject.target,
        ...summarise(results, defences, seed, ablation),
      }),
      credentials: subject.credentials,
      startupS: timeout + CONTROL_MARGIN_S,
      defaults: { concurrency: subject.concurrency, timeoutS: DEFAULT_TIMEOUT_S },
      portable: () => portableRedteam(options, subject.target),
    },
    meter,
  ).finally(subject.close);
}

type Body = Pick<
  RedteamRecord,
  "kind" | "suite" | "protocol_version" | "target" | "summary" | "results" | "ablation_results"
>;
