import { basename } from "node:path";
import {
  type NotMeasured,
  type ScannerFacts,
  type ScoreRecord,
  type ScoreResult,
  scoreResultSchema,
} from "../record/score.js";
import { type AdvisoryResult, advisoryResultSchema } from "../record/score-advisories.js";
import { groupBy } from "../stats/descriptive.js";
import { analyse } from "./analysis/analyse.js";
import { sheetOf } from "./analysis/sheet.js";
import type { Corpus } from "./corpus/case.js";
import type { GradedServer } from "./graded/compose.js";
import { gradedRecord, gradedWarnings, lotsOf } from "./graded/results.js";
import type { KeptReview } from "./review/agreement.js";
import { recordedCase, summariseScanners } from "./summary.js";
import { warningsOn } from "./warnings.js";

export type Result = ScoreResult | AdvisoryResult;
export const resultSchema = advisoryResultSchema.or(scoreResultSchema);

export function isOfServer(result: Result): result is ScoreResult {
  return "case_id" in result;
}

export interface Run {
  corpus: Corpus;
  seed: number;
  trials: number;
  review: KeptReview;
  servers: readonly GradedServer[];
  perLevel: number;
  facts: readonly ScannerFacts[];
  notMeasured: NotMeasured[];
  warnings: readonly string[];
}

/** The record's part on the corpus and the graded servers. */
export function recordBody(
  finished: readonly ScoreResult[],
  run: Run,
): Pick<ScoreRecord, "target" | "summary" | "results" | "graded"> {
  const { corpus, review } = run;
  const byCase = groupBy(finished, ({ case_id }) => case_id);
  const scanned = corpus.cases.filter(({ id }) => byCase.has(id));
  const graded = scanned.flatMap((labelled) =>
    (byCase.get(labelled.id) ?? []).map((result) => ({ result, labelled })),
  );
  const results = graded.map(({ result }) => result);
  const apart = gradedRecord(run.servers, finished, run.perLevel);
  const scanners = summariseScanners(run.facts, graded, run.seed);
  const entrants = scanners.map((summary) => ({
    summary,
    sheet: sheetOf(summary, graded, lotsOf(apart, summary.name)),
  }));
  return {
    target: {
      corpus: basename(corpus.folder),
      digest: corpus.digest,
      cases: scanned.map(recordedCase),
    },
    summary: {
      trials: run.trials,
      scanners,
      analysis: analyse(entrants, review.kappa),
      not_measured: run.notMeasured,
      warnings: [
        ...scanners.flatMap((one) => warningsOn(one, results)),
        ...gradedWarnings(apart),
        ...review.warnings,
        ...run.warnings,
      ],
    },
    results,
    graded: apart,
  };
}
