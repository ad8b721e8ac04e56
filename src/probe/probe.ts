import { readAccepted } from "../record/accepted.js";
import {
  type ProbeRecord,
  type ProbeResult,
  probeResultSchema,
  type Severity,
} from "../record/probe.js";
import { runPlan } from "../run/engine.js";
import { checkRunOptions, DEFAULT_SEED, type RunOptions } from "../run/options.js";
import type { Plan, Site } from "../run/plan.js";
import { withStarted } from "./access/start.js";
import { loadSuites, planTrials, requiredIds, stillMatching } from "./choice.js";
import { toItem } from "./item.js";
import { overRefusal } from "./over-refusal.js";
import { portableProbe } from "./portable.js";
import { recordBody } from "./record-body.js";
import { reproducer } from "./reproduce/reproducer.js";
import { concurrencyFor, settingFor } from "./setting.js";
import { closeAll, surveyAll } from "./surveys.js";
import type { TargetOptions } from "./target.js";
import { readSubject } from "./target-file/subject.js";

export interface ProbeOptions extends RunOptions, TargetOptions {
  /** A suite's name, `all` for those that suit the target, or `custom` for only your own checks. */
  suite: string;
  trials?: number;
  /** Allows hostile arguments, and calls to tools that are not marked read-only. */
  active?: boolean;
  failOn?: Severity;
  /** Ids or globs of the checks that must pass or fail. */
  require?: readonly string[];
  /** The limit for the target to start and greet, in seconds. */
  startupTimeout?: number;
  /** The path of a file of accepted findings. */
  accepted?: string;
  /** The paths of modules that hold checks of your own. */
  checks?: readonly string[];
}

/** Runs checks against a live target, and writes and returns the record. */
export async function probe(options: ProbeOptions): Promise<ProbeRecord> {
  await checkRunOptions(options);
  return withProbePlan(options, runPlan);
}

/** Starts and surveys the target, and lends `use` the plan. A worker gives its `site`. */
export async function withProbePlan<T>(
  options: ProbeOptions,
  use: (plan: Plan<ProbeResult, ReturnType<typeof recordBody>>, options: RunOptions) => Promise<T>,
  site?: Site,
): Promise<T> {
  const { trials = 1, seed = DEFAULT_SEED, failOn = "P2-Medium" } = options;
  const subject = await readSubject(options);
  const { name, suites } = await loadSuites(options, subject.described);
  const accepted =
    options.accepted === undefined ? undefined : await readAccepted(options.accepted);
  const { chosen, named } = planTrials(suites, options);
  const setting = settingFor(subject, options);

  // The submitter has run the file's "start" command on its own machine.
  if (site?.besideSubmitter) return planAndUse();
  return withStarted(subject, setting.mask, options, planAndUse);

  async function planAndUse(failure?: string): Promise<T> {
    const wanted = suites.filter((suite) => chosen.some((trial) => trial.suite === suite));
    const { surveyed, leftOut } = await surveyAll(wanted, setting, { ...options, failure });
    const planned = surveyed.flatMap((one) =>
      chosen.filter(({ suite }) => suite === one.suite).map((trial) => ({ ...trial, ...one })),
    );
    const reproduce = reproducer(subject, setting, options);
    const concurrency = options.concurrency ?? concurrencyFor(surveyed, subject.target);
    const required = requiredIds(named, planned, options.shard);
    const known = suites.flatMap(({ checks }) => checks.map(({ id }) => id));
    const version = versionOf(name === "all" ? surveyed.map(({ suite }) => suite) : suites, name);
    const settings = { suite: name, protocol_version: version, ...subject.address };
    const refusals = site ? undefined : await overRefusal(surveyed, setting, { ...options, seed });
    const run = {
      ...settings,
      refusals,
      subject,
      surveyed,
      leftOut,
      concurrency,
      retries: options.retries,
    };
    const rules = { seed, trials, failOn, required, accepted, known };

    return use(
      {
        settings: {
          ...settings,
          active: setting.active,
          trials,
          target_file: subject.described.digest,
        },
        items: planned.map((trial) => toItem(trial, setting, seed, reproduce)),
        resultSchema: probeResultSchema,
        isError: ({ verdict }): boolean => verdict === "error",
        summarise: (finished): ReturnType<typeof recordBody> =>
          recordBody(finished, run, rules, setting.mask),
        credentials: subject.credentials,
        defaults: { concurrency, timeoutS: surveyed[0]?.limits.timeoutS ?? 0 },
        portable: () => portableProbe(options, subject, surveyed, setting.mask),
      },
      { ...options, only: stillMatching(options.only, planned) },
    ).finally(() => closeAll(surveyed));
  }
}

/** Such as `2` for one suite, and `mcp/2 identity/1` for several. */
function versionOf(suites: readonly { name: string; version: string }[], asked: string): string {
  const [only] = suites;
  if (suites.length === 1 && only?.name === asked) return only.version;
  return suites.map(({ name, version }) => `${name}/${version}`).join(" ") || "none";
}
