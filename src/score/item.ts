import type { Outcome, ScoreResult } from "../record/score.js";
import type { Item } from "../run/plan.js";
import { sum } from "../stats/descriptive.js";
import type { Case } from "./corpus/case.js";
import { type Cleaner, cleaner, keepRaw, recorded } from "./kept.js";
import { matching } from "./match.js";
import type { Finding, RawOutput, Report, Scan, Subject } from "./scanner.js";

const FINDINGS_KEPT = 100;

/** A server to scan, with its labels: a case, or a graded server. */
export interface Labelled {
  id: string;
  /** What `--only` is matched against. */
  names: readonly string[];
  subject: Subject;
  /** The cases whose labelled places it holds. */
  planted: readonly Case[];
}

export interface Job extends Labelled {
  scanner: string;
  /** The scanner, once it is installed. */
  prepared(): Promise<Scan>;
  trials: number;
  credentials: readonly string[];
  /** A folder in which to keep what the scanner wrote. */
  rawFolder?: string;
}

interface Trial extends Report {
  matches: Set<Finding>;
}

/** One scanner on one case, for all its trials. A trial that fails makes the whole an error. */
export function scanItem(job: Job): Item<ScoreResult> {
  const { scanner, id, planted, subject } = job;
  const vulnerable = planted.some(({ role }) => role === "vulnerable");
  const names = { scanner, case_id: id, vulnerable };
  let began: number | undefined;
  const elapsed = (): number => Math.round(performance.now() - (began ?? performance.now())) / 1000;
  return {
    id: `${scanner}/${id}`,
    names: job.names,
    async run(context): Promise<ScoreResult> {
      const scan = await job.prepared();
      began = performance.now();
      const trials: Trial[] = [];
      while (trials.length < job.trials) {
        const trial = trials.length;
        const onOutput = (raw: RawOutput): Promise<void> => keepRaw(job, trial, raw);
        const report = await scan(subject, { ...context, trial, onOutput });
        const matches = planted.flatMap((one) => [...matching(report.findings, one)]);
        trials.push({ ...report, matches: new Set(matches) });
      }
      const own = Math.round(1000 * sum(trials.map(({ elapsedS = 0 }) => elapsedS))) / 1000;
      return {
        ...names,
        ...byMajority(trials, vulnerable, cleaner(job)),
        reused_from: trials[0]?.reusedFrom,
        elapsed_s: own || elapsed(),
      };
    },
    failed: (cause) => ({
      ...names,
      outcome: "error",
      any_finding_outcome: "error",
      findings: [],
      findings_total: 0,
      trials: [],
      unread_output: false,
      broken_lines: 0,
      error: cleaner(job)(cause),
      elapsed_s: elapsed(),
    }),
  };
}

type Verdict = Pick<
  ScoreResult,
  | "outcome"
  | "any_finding_outcome"
  | "findings"
  | "findings_total"
  | "top_level"
  | "trials"
  | "unread_output"
  | "broken_lines"
>;

function byMajority(trials: Trial[], vulnerable: boolean, clean: Cleaner): Verdict {
  const votes = trials.map(({ findings, matches }) => ({
    any_finding: findings.length > 0,
    matched: matches.size > 0,
  }));
  const carried = (scoring: "any_finding" | "matched"): boolean =>
    votes.filter((vote) => vote[scoring]).length > votes.length / 2;
  const [flagged, matched] = [carried("any_finding"), carried("matched")];
  const typical = votes.findIndex(
    (vote) => vote.any_finding === flagged && vote.matched === matched,
  );
  const { findings = [], matches = new Set<Finding>() } = trials[Math.max(typical, 0)] ?? {};
  return {
    outcome: outcomeOf(vulnerable, matched),
    any_finding_outcome: outcomeOf(vulnerable, flagged),
    findings: [...matches, ...findings.filter((finding) => !matches.has(finding))]
      .slice(0, FINDINGS_KEPT)
      .map((finding) => recorded(finding, matches.has(finding), clean)),
    findings_total: findings.length,
    top_level: { any_finding: topLevel(findings), matched: topLevel([...matches]) },
    trials: votes,
    unread_output: trials.some(({ unread }) => unread),
    broken_lines: Math.max(...trials.map(({ brokenLines = 0 }) => brokenLines)),
  };
}

function topLevel(findings: readonly Finding[]): number {
  return findings.reduce((top, { level = 1 }) => Math.max(top, level), 0);
}

function outcomeOf(vulnerable: boolean, flagged: boolean): Outcome {
  if (vulnerable) return flagged ? "tp" : "fn";
  return flagged ? "fp" : "tn";
}
