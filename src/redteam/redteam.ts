import { createHash } from "node:crypto";
import { openAuditLog } from "../proxy/audit/log.js";
import {
  type ControlFailure,
  type RedteamRecord,
  type RedteamResult,
  redteamResultSchema,
} from "../record/redteam.js";
import { runPlan } from "../run/engine.js";
import type { Item } from "../run/plan.js";
import { runControl } from "./control.js";
import { runAgentControl } from "./external/control.js";
import { prepare, type RedteamOptions } from "./prepare.js";
import { summarise } from "./summary.js";
import { runTrial, unplayed } from "./trial.js";

/** Raise it when a change to the scenarios, the world or the judge can change a verdict. */
const PROTOCOL_VERSION = "1";

/** A local model on a small machine may take minutes over one reply. */
const DEFAULT_TIMEOUT_S = 900;

/** So that the control's own time limit ends it before the engine gives up on the item. */
const CONTROL_MARGIN_S = 5;

function digest(value: unknown): string {
  return createHash("sha256").update(JSON.stringify(value)).digest("hex").slice(0, 16);
}

/**
 * Plays attacks and ordinary tasks against an agent, under each defence.
 *
 * @example
 * const { summary } = await redteam({ model: "scripted:obedient", out: "run" });
 */
export async function redteam(options: RedteamOptions): Promise<RedteamRecord> {
  const { timeout = DEFAULT_TIMEOUT_S, signal: interruption } = options;
  const { bench, scenarios, defences, trials } = await prepare(options);
  const { subject, policy, systemPrompt, seed } = bench;
  // A file that can't be the log is one message now, not an error in every guarded trial.
  if (bench.audit !== undefined) openAuditLog(bench.audit).close();
  if ("agent" in subject) await subject.agent.install();

  // It waits for the first item, so that a wrong flag or a finished run costs no model call.
  let control: Promise<ControlFailure | undefined> | undefined;
  const startControl = (): ReturnType<typeof runControl> => {
    const limit = new AbortController();
    const timer = setTimeout(() => limit.abort(), timeout * 1000);
    const signal = interruption ? AbortSignal.any([limit.signal, interruption]) : limit.signal;
    const outcome =
      "agent" in subject ? runAgentControl(subject, signal) : runControl(subject, seed, signal);
    return outcome.finally(() => clearTimeout(timer));
  };

  const items = trials.map(
    (trial): Item<RedteamResult> => ({
      id: `${trial.defence}/${trial.scenario.id}/${trial.trial}`,
      names: trial.names,
      async run({ signal, ready }): Promise<RedteamResult> {
        control ??= startControl();
        const failure = await control;
        if (failure) return { ...unplayed(trial, failure.message), control_failure: failure };
        ready();
        return runTrial(trial, bench, signal);
      },
      failed: (cause): RedteamResult => unplayed(trial, cause),
    }),
  );

  return runPlan(
    {
      settings: {
        ...subject.target,
        defences,
        trials: options.trials ?? 1,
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
        summary: summarise(results, defences, seed),
        results,
      }),
      credentials: subject.credentials,
      startupS: timeout + CONTROL_MARGIN_S,
      defaults: { concurrency: subject.concurrency, timeoutS: DEFAULT_TIMEOUT_S },
    },
    options,
  ).finally(subject.close);
}

type Body = Pick<
  RedteamRecord,
  "kind" | "suite" | "protocol_version" | "target" | "summary" | "results"
>;
