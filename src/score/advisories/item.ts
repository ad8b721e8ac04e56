import type { ScannerFacts } from "../../record/score.js";
import type { AdvisoryResult } from "../../record/score-advisories.js";
import type { Item, ItemContext } from "../../run/plan.js";
import { sum } from "../../stats/descriptive.js";
import { cleaner, keepRaw, recorded } from "../kept.js";
import type { RawOutput, Report, Scan } from "../scanner.js";
import { type Advisory, namesOf, type Side } from "./advisory.js";
import { type Grade, grade } from "./grade.js";
import { languageOf, type Versions } from "./subjects.js";

const HITS_KEPT = 20;

export interface AdvisoryJob {
  facts: ScannerFacts;
  advisory: Advisory;
  /** The scanner, once it is installed. */
  prepared(): Promise<Scan>;
  /** The package, once it is downloaded. */
  versions(): Promise<Versions>;
  /** The order of the two scans, which must not give the labels away. */
  order: readonly Side[];
  trials: number;
  credentials: readonly string[];
  rawFolder?: string;
}

interface Trial extends Grade {
  reports: Record<Side, Report>;
}

/** One scanner on both versions of a package, so that no shard holds half a comparison. */
export function advisoryItem(job: AdvisoryJob): Item<AdvisoryResult> {
  const { facts, advisory, credentials } = job;
  const clean = cleaner({ credentials, planted: [] });
  const blank = { scanner: facts.name, cve: advisory.cve, findings: [], rules: [], elapsed_s: 0 };
  return {
    id: `${facts.name}/advisories/${advisory.cve}`,
    names: namesOf(advisory),
    async run(context): Promise<AdvisoryResult> {
      const reason = whyNotApplicable(facts, advisory);
      if (reason !== undefined) return { ...blank, outcome: "not-applicable", reason };
      const trials: Trial[] = [];
      while (trials.length < job.trials) trials.push(await scanBoth(job, trials.length, context));

      const outcome = outcomeOf(trials);
      const { hits, rules, reports } = (trials.find((one) => outcomeOf([one]) === outcome) ??
        trials[0]) as Trial;
      const all = trials.flatMap((trial) => Object.values(trial.reports));
      return {
        ...blank,
        outcome,
        findings: hits.slice(0, HITS_KEPT).map((hit) => recorded(hit, true, clean)),
        rules: rules.map((one) => ({ ...one, rule: clean(one.rule) })),
        findings_total: {
          vulnerable: reports.vulnerable.findings.length,
          fixed: reports.fixed.findings.length,
        },
        unread_output: all.some(({ unread }) => unread),
        elapsed_s: Math.round(1000 * sum(all.map(({ elapsedS = 0 }) => elapsedS))) / 1000,
      };
    },
    failed: (cause) => ({ ...blank, outcome: "error", reason: clean(cause) }),
  };
}

function whyNotApplicable(
  { command, claims }: ScannerFacts,
  advisory: Advisory,
): string | undefined {
  const needsServer = command?.some((word) => /\{(?:tools|config)\}/.test(word));
  if (needsServer || claims?.surfaces.includes("source") === false) {
    return "It needs a running server or its listing, or reads no source. These packages are never run.";
  }
  const language = languageOf(advisory);
  return claims?.languages.includes(language) === false
    ? `It does not claim ${language}.`
    : undefined;
}

async function scanBoth(job: AdvisoryJob, trial: number, context: ItemContext): Promise<Trial> {
  const { advisory, facts } = job;
  const versions = await job.versions();
  const scan = await job.prepared();
  const reports: Record<Side, Report> = { vulnerable: { findings: [] }, fixed: { findings: [] } };
  for (const side of job.order) {
    const id = `${advisory.cve}.${side}`;
    const onOutput = (raw: RawOutput): Promise<void> =>
      keepRaw({ ...job, scanner: facts.name, id, planted: [] }, trial, raw);
    context.starting();
    reports[side] = await scan(versions[side], { ...context, trial, onOutput });
  }
  const findings = { vulnerable: reports.vulnerable.findings, fixed: reports.fixed.findings };
  return { ...grade(advisory, findings, versions.vulnerable.files), reports };
}

function outcomeOf(trials: readonly Grade[]): AdvisoryResult["outcome"] {
  const carried = (key: "found" | "recognised"): boolean =>
    trials.filter((trial) => trial[key]).length > trials.length / 2;
  if (carried("recognised")) return "fix-recognised";
  return carried("found") ? "found" : "missed";
}
