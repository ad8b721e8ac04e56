import type { Acceptance } from "../record/accepted.js";
import {
  CONSTRUCTS,
  type Counts,
  type ProbeResult,
  type ProbeSummary,
  SEVERITIES,
  type Severity,
  type Verdict,
} from "../record/probe.js";
import { clusterBootstrap } from "../stats/bootstrap.js";
import { groupBy, mean, sum } from "../stats/descriptive.js";
import { rate, wilson } from "../stats/proportion.js";
import { seededRandom } from "../stats/random.js";
import { crossReferences } from "../taxonomy/cross-references.js";
import { ASI_IDS } from "../taxonomy/owasp.js";
import { STRIDE_CLASSES } from "../taxonomy/stride.js";
import { PRECEDENCE } from "./check.js";

export interface Rules {
  seed: number;
  trials: number;
  failOn: Severity;
  /** The ids of the checks that must pass or fail. */
  required: readonly string[];
  accepted: readonly Acceptance[] | undefined;
  /** The ids of all the checks of the suites that were asked for. */
  known: readonly string[];
}

/** One result for each check, from one for each trial. */
export function foldTrials(trials: readonly ProbeResult[]): ProbeResult[] {
  const rank = ({ verdict, severity }: ProbeResult): number =>
    PRECEDENCE.indexOf(verdict) * SEVERITIES.length + SEVERITIES.indexOf(severity);
  return [...groupBy(trials, ({ test_id }) => test_id).values()].map((group) => {
    const deciding = group.reduce((best, next) => (rank(next) < rank(best) ? next : best));
    const findings = groupBy(
      [deciding, ...group].flatMap(({ findings }) => findings),
      ({ id }) => id,
    );
    return {
      ...deciding,
      findings: [...findings.values()].flatMap((same) => same.slice(0, 1)),
      notes: [...new Set(group.flatMap(({ notes }) => notes))],
      elapsed_s: sum(group.map(({ elapsed_s }) => elapsed_s)),
      trials: countVerdicts(group),
    };
  });
}

export function summarise(results: readonly ProbeResult[], rules: Rules): ProbeSummary {
  const { failOn, required } = rules;
  const by = (field: keyof ProbeResult, keys: readonly string[]): Record<string, Counts> =>
    Object.fromEntries(
      keys.map((key) => [key, countVerdicts(results.filter((result) => result[field] === key))]),
    );
  const crosses = (result: ProbeResult): boolean =>
    openSeverities(result).some((one) => SEVERITIES.indexOf(one) <= SEVERITIES.indexOf(failOn));
  const decided = results.filter(({ passed }) => passed !== null).map(({ test_id }) => test_id);
  return {
    ...countVerdicts(results),
    by_severity: by("severity", SEVERITIES),
    by_owasp_asi: by("owasp_asi", ASI_IDS),
    by_stride: by("stride", STRIDE_CLASSES),
    constructs: by("construct", CONSTRUCTS),
    needs_active: results.filter(({ needs_flag }) => needs_flag === "--active").length,
    obstacle: null,
    conformance_failures: results
      .filter(({ verdict, severity }) => verdict === "fail" && severity === "P3-Low")
      .map(({ test_id }) => test_id),
    cross_references: crossReferences(results).map(({ reference, checks }) => ({
      ...reference,
      passed: checks.filter(({ passed }) => passed === true).map(({ test_id }) => test_id),
      failed: checks.filter(({ passed }) => passed === false).map(({ test_id }) => test_id),
    })),
    trials: rules.trials > 1 ? acrossTrials(results, rules) : undefined,
    gate: {
      fail_on: failOn,
      crossed: results.filter(crosses).map(({ test_id }) => test_id),
      unmet: required.filter((id) => !decided.includes(id)),
    },
  };
}

/** Those of a failure's findings that are not accepted. One that the record lacks never is. */
function openSeverities({
  verdict,
  severity,
  findings,
  findings_omitted,
}: ProbeResult): Severity[] {
  if (verdict !== "fail") return [];
  if (findings.length === 0 || findings_omitted) return [severity];
  return findings.filter(({ accepted }) => !accepted).map((finding) => finding.severity);
}

function countVerdicts(results: readonly ProbeResult[]): Counts {
  const of = (wanted: Verdict): number => results.filter((r) => r.verdict === wanted).length;
  const [passed, failed] = [of("pass"), of("fail")];
  return {
    total: results.length,
    passed,
    failed,
    inconclusive: of("inconclusive"),
    not_applicable: of("not-applicable"),
    errors: of("error"),
    pass_rate: rate(passed, passed + failed),
    confidence_interval_95: wilson(passed, passed + failed),
  };
}

function acrossTrials(results: readonly ProbeResult[], rules: Rules): ProbeSummary["trials"] {
  const rates = results.flatMap(({ trials }) => trials?.pass_rate ?? []);
  const clusters = rates.map((one) => [one]);
  return {
    count: rules.trials,
    mean_pass_rate: mean(rates),
    confidence_interval_95: clusterBootstrap(clusters, mean, seededRandom(rules.seed, "trials")),
  };
}
