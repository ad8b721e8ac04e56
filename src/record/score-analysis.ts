import { z } from "zod";
import { interval, share, tally } from "./header.js";

const figure = z.number().nullable();

const SCORINGS = ["matched", "any_finding"] as const;
export type ScoringName = (typeof SCORINGS)[number];

function byScoring<Schema extends z.ZodType>(
  schema: Schema,
): z.ZodObject<Record<ScoringName, Schema>> {
  return z.object({ matched: schema, any_finding: schema });
}

const rocSchema = z.looseObject({
  /** The strictest first. `level` is the least severity that counts. */
  points: z.array(z.looseObject({ level: z.string(), tpr: z.number(), fpr: z.number() })),
  /** Null with one level, which gives a point and no curve. */
  auc: figure,
});

const modelSchema = z.looseObject({
  detection: z.number(),
  correlation: z.number(),
  /** At each of the measured points. */
  acceptance: z.array(z.number()),
  /** The root mean square gap to the measured curve. */
  misfit: z.number(),
});

const ocSchema = z.looseObject({
  points: z.array(
    z.looseObject({
      flaws: tally,
      density: z.number(),
      servers: tally,
      accepted: tally,
      acceptance: z.number(),
      interval_95: interval,
      aoq: z.number(),
    }),
  ),
  area: z.number(),
  aoql: z.number(),
  aoql_density: z.number(),
  aoql_interval_95: interval,
  /** Flagging everything makes the AOQL 0, so this belongs beside it. */
  clean_acceptance: share,
  /** Predicted from the twins, as if each flaw were found independently. */
  independent: modelSchema.nullable(),
  /** A beta-binomial, fitted to these points. */
  clustered: modelSchema.nullable(),
});

const profileSchema = z.looseObject({
  roc: byScoring(rocSchema.nullable()),
  oc: byScoring(ocSchema.nullable()),
  /** Of the detection rate from one trial to the next. Null with one trial. */
  trial_variance: figure,
  unreliable: z.boolean(),
});

const testSchema = z.looseObject({
  scanners: z.tuple([z.string(), z.string()]),
  measure: z.enum(["told_apart", "detected"]),
  /** Null for the whole corpus. */
  category: z.string().nullable(),
  both: tally,
  only_first: tally,
  only_second: tally,
  neither: tally,
  mcnemar_p: z.number(),
  fisher_p: z.number(),
  /** How many tests Bonferroni's correction allows for. */
  tests: tally,
  mcnemar_p_adjusted: z.number(),
  fisher_p_adjusted: z.number(),
  /** By the adjusted McNemar test, at 5%. */
  differ: z.boolean(),
});

const pairSchema = z.looseObject({
  scanners: z.tuple([z.string(), z.string()]),
  kappa: figure,
  kappa_interval_95: interval,
  jaccard: share,
  /** Kolmogorov-Smirnov, on the graded servers, by the matched scoring. */
  curves: z.looseObject({ distance: z.number(), p: z.number(), p_adjusted: z.number() }).nullable(),
});

const ensembleSchema = z.looseObject({
  rule: z.enum(["union", "majority", "best-pair"]),
  scanners: z.array(z.string()),
  pairs: tally,
  pairs_told_apart: tally,
  pairs_told_apart_interval_95: interval,
  tpr: share,
  fpr: share,
  youden: figure,
  tpr_interval_95: interval,
  fpr_interval_95: interval,
});

const ablationSchema = z.looseObject({
  name: z.enum(["no-model-judges", "one-category", "no-safe-cases", "strict-labels"]),
  /** Best first. */
  ranking: z.array(z.looseObject({ scanner: z.string(), rank: z.int(), value: z.number() })),
  /** Whether no two scanners changed places. Null with under two to rank. */
  order_holds: z.boolean().nullable(),
});

const groundSchema = z.looseObject({
  /** An OWASP category, a kind of flaw, or a group into which thin categories are rolled up. */
  id: z.string(),
  flaws: tally,
  underpowered: z.boolean(),
  /** Flaws that no scanner reported. */
  missed_by_all: tally,
  /** Those that told the most pairs apart. Empty when none told any. */
  best: z.array(z.string()),
  scanners: z.record(
    z.string(),
    z.looseObject({ pairs: tally, detected: tally, told_apart: tally }),
  ),
});

const conditionSchema = z.looseObject({
  name: z.enum(["corpus-size", "readable-scanners", "mapping", "thresholds"]),
  /** Null when it was not measured. */
  met: z.boolean().nullable(),
  observed: z.string(),
  /** What is left when it fails. */
  fallback: z.enum(["binary only", "pairwise only", "agreement only", "Youden only"]),
});

export const analysisSchema = z.looseObject({
  /** The scanners that the tests, ensembles and ablations are of. */
  compared: z.array(z.string()),
  conditions: z.array(conditionSchema),
  profiles: z.record(z.string(), profileSchema),
  categories: z.array(groundSchema),
  rolled_up: z.array(groundSchema),
  kinds: z.array(groundSchema),
  tests: z.array(testSchema),
  pairs: z.array(pairSchema),
  fleiss: z
    .looseObject({ kappa: z.number(), reading: z.enum(["poor", "moderate", "substantial"]) })
    .nullable(),
  ensembles: z.array(ensembleSchema),
  ablations: z.array(ablationSchema),
  surprises: z.array(z.enum(["all-near-chance", "one-best-at-everything", "agree-but-wrong"])),
});

export type Analysis = z.infer<typeof analysisSchema>;
export type Profile = z.infer<typeof profileSchema>;
export type Roc = z.infer<typeof rocSchema>;
export type Oc = z.infer<typeof ocSchema>;
export type OcModel = z.infer<typeof modelSchema>;
export type PairTest = z.infer<typeof testSchema>;
export type PairAgreement = z.infer<typeof pairSchema>;
export type Ensemble = z.infer<typeof ensembleSchema>;
export type Ablation = z.infer<typeof ablationSchema>;
export type Ground = z.infer<typeof groundSchema>;
export type Condition = z.infer<typeof conditionSchema>;
