import type { Figures, Outcome, ScoreResult, Scoring } from "../record/score.js";
import { bootstrap } from "../stats/bootstrap.js";
import { groupBy } from "../stats/descriptive.js";
import { unanimousInterval } from "../stats/paired.js";
import { clopperPearson, type Interval, rate } from "../stats/proportion.js";
import { seededRandom } from "../stats/random.js";
import type { Case } from "./corpus/case.js";

/** A result beside the case that it is of. */
export interface Graded {
  result: ScoreResult;
  labelled: Case;
}

type Counts = Pick<Scoring, "tp" | "fp" | "tn" | "fn">;

/** Both scorings of some results. Errors are counted, and stand in no rate. */
export function figuresOf(graded: readonly Graded[], seed: number): Figures {
  const measured = graded.filter(({ result }) => result.outcome !== "error");
  const families = [...groupBy(measured, ({ labelled }) => labelled.family).values()].map(
    (family) => family.map(({ result }) => result),
  );
  const pairs = families.filter((family) => family.length === 2);
  const toldApart = pairs.filter((pair) =>
    pair.every(({ outcome }) => outcome === "tp" || outcome === "tn"),
  );
  const scoring = (key: "outcome" | "any_finding_outcome"): Scoring =>
    scoringOf(
      families.map((family) => counted(family.map((result) => result[key]))),
      seed,
    );
  return {
    cases: graded.length,
    errors: graded.length - measured.length,
    pairs: pairs.length,
    pairs_told_apart: toldApart.length,
    pairs_told_apart_interval_95: clopperPearson(toldApart.length, pairs.length),
    any_finding: scoring("any_finding_outcome"),
    matched: scoring("outcome"),
  };
}

function scoringOf(families: readonly Counts[], seed: number): Scoring {
  const { tp, fp, tn, fn } = total(families);
  return {
    tp,
    fp,
    tn,
    fn,
    tpr: rate(tp, tp + fn),
    fpr: rate(fp, fp + tn),
    precision: rate(tp, tp + fp),
    youden: youden(families),
    tpr_interval_95: clopperPearson(tp, tp + fn),
    fpr_interval_95: clopperPearson(fp, fp + tn),
    precision_interval_95: clopperPearson(tp, tp + fp),
    youden_interval_95: youdenInterval(families, seed),
  };
}

function youdenInterval(families: readonly Counts[], seed: number): Interval | null {
  const [first = null, ...others] = families.map((family) => youden([family]));
  if (first !== null && others.length > 0 && others.every((other) => other === first)) {
    return unanimousInterval(first, families.length);
  }
  return bootstrap(families, youden, seededRandom(seed, "youden"));
}

function counted(outcomes: readonly Outcome[]): Counts {
  const of = (wanted: Outcome): number => outcomes.filter((one) => one === wanted).length;
  return { tp: of("tp"), fp: of("fp"), tn: of("tn"), fn: of("fn") };
}

function total(families: readonly Counts[]): Counts {
  let [tp, fp, tn, fn] = [0, 0, 0, 0];
  for (const family of families) {
    tp += family.tp;
    fp += family.fp;
    tn += family.tn;
    fn += family.fn;
  }
  return { tp, fp, tn, fn };
}

function youden(families: readonly Counts[]): number | null {
  const { tp, fp, tn, fn } = total(families);
  const [tpr, fpr] = [rate(tp, tp + fn), rate(fp, fp + tn)];
  return tpr === null || fpr === null ? null : tpr - fpr;
}
