import { availableParallelism } from "node:os";
import type { ScoreRecord } from "../record/score.js";
import { runPlan } from "../run/engine.js";
import { checkRunOptions, DEFAULT_SEED, type RunOptions } from "../run/options.js";
import type { Plan } from "../run/plan.js";
import { planAdvisories } from "./advisories/plan.js";
import { blind } from "./blind/subject.js";
import { loadCorpus } from "./corpus/load.js";
import { composeGraded, SERVERS_A_LEVEL } from "./graded/compose.js";
import { portableScore, refuseUnportable, unmeasuredAnywhere } from "./portable.js";
import { isOfServer, type Result, recordBody, resultSchema } from "./record-body.js";
import { keptReview } from "./review/agreement.js";
import { chooseScanners, type ScannerOptions } from "./scanners/choose.js";
import { planScans, settingsOf } from "./scanners/plan.js";

const SCAN_TIMEOUT_S = 120;
const INSTALL_TIMEOUT_S = 1800;

type Body = ReturnType<typeof recordBody> &
  Pick<ScoreRecord, "kind" | "suite" | "protocol_version" | "advisories">;

export interface ScoreOptions extends RunOptions, ScannerOptions {
  /** A corpus's folder. By default, the bundled one. */
  corpus?: string;
  /** Scans real advisories too, which are downloaded: the bundled ones, or those in a folder. */
  advisories?: boolean | string;
  /** Keeps what each scanner wrote, under `raw` in the run's folder. */
  keepRaw?: boolean;
  /** How many graded servers to scan at each density of flaws: by default 12, and 0 for none. */
  graded?: number;
}

/** Runs scanners over a blinded corpus and grades them: `score({ out, scanners: ["bandit"] })`. */
export async function score(options: ScoreOptions): Promise<ScoreRecord> {
  refuseUnportable(options);
  await checkRunOptions(options);
  const record = await withScorePlan(options, runPlan);
  const warnings = [...record.summary.warnings, ...(record.advisories?.warnings ?? [])];
  for (const warning of warnings) options.onNotice?.(`warning: ${warning}`);
  return record;
}

/** Reads the scanners and the corpus, and lends `use` the plan. */
export async function withScorePlan<T>(
  options: ScoreOptions,
  use: (plan: Plan<Result, Body>, options: RunOptions) => Promise<T>,
): Promise<T> {
  const { trials = 1, seed = DEFAULT_SEED, timeout = SCAN_TIMEOUT_S } = options;
  const scanners = await chooseScanners(options);
  const corpus = await loadCorpus(options.corpus);
  const review = await keptReview(corpus);
  const cases = corpus.cases.map((labelled) => ({
    id: labelled.id,
    names: [labelled.id, labelled.family, labelled.labels.kind, labelled.labels.asi],
    subject: blind(labelled, corpus.folder),
    planted: [labelled],
  }));
  const { graded: perLevel = SERVERS_A_LEVEL } = options;
  const servers = composeGraded(corpus, seed, perLevel);
  const terms = { ...options, seed, timeoutS: timeout, corpora: [corpus.folder] };
  const scans = planScans(scanners, [...cases, ...servers], terms);
  const tier = await planAdvisories(scanners, terms);
  const unmeasured = unmeasuredAnywhere(scanners, scans.notMeasured);

  return use(
    {
      settings: {
        ...settingsOf(scanners),
        command: options.command?.length ? options.command : undefined,
        corpus: corpus.digest,
        advisories: tier.digest,
        trials,
        graded: perLevel === SERVERS_A_LEVEL ? undefined : perLevel,
      },
      items: [...scans.items, ...tier.items],
      onPending: scans.expect,
      credentials: scans.credentials,
      resultSchema,
      isError: ({ outcome }: Result) => outcome === "error",
      summarise(results: Result[]): Body {
        const scanned = results.filter(isOfServer);
        const noted = { notMeasured: unmeasured.give(), warnings: scans.warnings(scanned) };
        const run = {
          corpus,
          seed,
          trials,
          review,
          servers,
          perLevel,
          facts: scans.facts,
          ...noted,
        };
        return {
          kind: "score",
          suite: "scanners",
          protocol_version: corpus.version,
          ...recordBody(scanned, run),
          advisories: tier.summarise(results.flatMap((one) => (isOfServer(one) ? [] : [one]))),
        };
      },
      startupS: INSTALL_TIMEOUT_S + timeout,
      defaults: { concurrency: Math.min(availableParallelism(), 8), timeoutS: SCAN_TIMEOUT_S },
      portable: () => portableScore(options, scans.facts, unmeasured),
    },
    scans.items.length > 0 ? options : { ...options, only: undefined },
  )
    .finally(scans.close)
    .finally(tier.close);
}
