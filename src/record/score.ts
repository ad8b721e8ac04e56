import { z } from "zod";
import { headerShape, interval, share, tally } from "./header.js";
import { advisoryTierSchema } from "./score-advisories.js";
import { analysisSchema } from "./score-analysis.js";
import { findingSchema } from "./score-finding.js";

const outcome = z.enum(["tp", "fp", "tn", "fn", "error"]);

export const scoreResultSchema = z.looseObject({
  scanner: z.string(),
  case_id: z.string(),
  vulnerable: z.boolean(),
  /** By the `matched` scoring. */
  outcome,
  any_finding_outcome: outcome,
  /** The first findings, with those that match in front. */
  findings: z.array(findingSchema),
  findings_total: tally,
  /** What each trial saw, before the majority decided. */
  trials: z.array(z.looseObject({ any_finding: z.boolean(), matched: z.boolean() })),
  /** The scanner printed something, and none of it could be read as findings. */
  unread_output: z.boolean(),
  /** Lines that looked like findings and could not be read. */
  broken_lines: tally,
  /** The highest `level` of all its findings, and of those that match. 0 when there is none. */
  top_level: z.looseObject({ any_finding: tally, matched: tally }).optional(),
  /** When the scan was made, if an earlier run's output was used again. */
  reused_from: z.string().optional(),
  error: z.string().optional(),
  /** With an even share of any start-up that cases had in common. A reused scan keeps its own. */
  elapsed_s: z.number(),
});

const caseSchema = z.looseObject({
  id: z.string(),
  family: z.string(),
  role: z.enum(["vulnerable", "fixed", "lookalike"]),
  title: z.string(),
  language: z.string(),
  kind: z.string(),
  asi: z.string(),
  cwe: z.int(),
  surfaces: z.array(z.string()),
  tools: tally,
  place: z.looseObject({
    file: z.string(),
    line: z.int(),
    end_line: z.int(),
    tool: z.string().optional(),
    excerpt: z.string(),
  }),
});

const scoringSchema = z.looseObject({
  tp: tally,
  fp: tally,
  tn: tally,
  fn: tally,
  tpr: share,
  fpr: share,
  precision: share,
  youden: z.number().nullable(),
  tpr_interval_95: interval,
  fpr_interval_95: interval,
  precision_interval_95: interval.optional(),
  youden_interval_95: interval,
});

const figuresSchema = z.looseObject({
  cases: tally,
  errors: tally,
  /** Pairs of twins of which both were scanned without error. */
  pairs: tally,
  pairs_told_apart: tally,
  pairs_told_apart_interval_95: interval,
  any_finding: scoringSchema,
  matched: scoringSchema,
});

const scannerFactsSchema = z.looseObject({
  name: z.string(),
  version: z.string(),
  origin: z.enum(["third-party", "baseline", "custom"]),
  description: z.string(),
  claims: z
    .looseObject({ surfaces: z.array(z.string()), languages: z.array(z.string()) })
    .nullable(),
  /** With `{}`, `{tools}` and `{config}` for what changes by case. Null for a baseline. */
  command: z.array(z.string()).nullable(),
  sandbox: z.string(),
  /** `rules`, `code-analysis`, `supply-chain` or `model-judge`. */
  kind: z.string().optional(),
  /** Its severity levels, lowest first. */
  severities: z.array(z.string()).optional(),
  deterministic: z.boolean().optional(),
  /** Scans of each case. */
  trials: z.int().optional(),
  /** The kinds of flaw that Assay reads its rules as, by glob of an id or a message. */
  rule_kinds: z.record(z.string(), z.array(z.string())).optional(),
  /** Rules that do not come with the scanner. */
  rules: z.looseObject({ source: z.string(), sha256: z.string() }).optional(),
  /** `single`, `forked` or `batched`: how its cases shared a start-up. */
  mode: z.string().optional(),
  /** Whether it could reach the network. */
  network: z.boolean().optional(),
  /** The names of the keys that it was given. */
  keys: z.array(z.string()).optional(),
});

export const notMeasuredSchema = z.looseObject({
  name: z.string(),
  version: z.string(),
  reason: z.string(),
});

const scannerSummarySchema = z.looseObject({
  ...scannerFactsSchema.shape,
  ...figuresSchema.shape,
  /** By pairs told apart. Null for a baseline, and for a scanner with errors. */
  rank: z.int().nullable(),
  /** The figures on the surfaces and languages that it claims. */
  claimed: figuresSchema.nullable(),
  by_category: z.record(z.string(), figuresSchema.extend({ underpowered: z.boolean() })),
  false_alarms_per_100_tools: z.number().nullable(),
  /** Cases on which its trials disagreed. */
  unstable_cases: tally,
  elapsed_s: z.number(),
});

const gradedSchema = z.looseObject({
  servers: z.array(
    z.looseObject({
      id: z.string(),
      language: z.string(),
      /** The families whose flaws it holds. */
      flawed: z.array(z.string()),
      /** The case that each tool came from, and its labelled place in this server. */
      tools: z.array(
        z.looseObject({
          case_id: z.string(),
          tool: z.string().optional(),
          file: z.string(),
          line: z.int(),
          end_line: z.int(),
        }),
      ),
    }),
  ),
  /** `case_id` is a server's id, and `vulnerable` says that it holds a flaw. */
  results: z.array(scoreResultSchema),
  /** Why the corpus has none. */
  note: z.string().optional(),
});

export const scoreRecordSchema = z.looseObject({
  ...headerShape,
  kind: z.literal("score"),
  suite: z.string(),
  protocol_version: z.string(),
  target: z.looseObject({ corpus: z.string(), digest: z.string(), cases: z.array(caseSchema) }),
  summary: z.looseObject({
    trials: z.int(),
    scanners: z.array(scannerSummarySchema),
    analysis: analysisSchema.optional(),
    not_measured: z.array(notMeasuredSchema).optional(),
    warnings: z.array(z.string()),
  }),
  results: z.array(scoreResultSchema),
  /** The graded servers, which count in none of the above but the analysis. */
  graded: gradedSchema.optional(),
  /** With `--advisories`. Nothing above counts them. */
  advisories: advisoryTierSchema.optional(),
});

export type GradedRecord = z.infer<typeof gradedSchema>;
export type ScoreRecord = z.infer<typeof scoreRecordSchema>;
export type ScoreResult = z.infer<typeof scoreResultSchema>;
export type RecordedFinding = z.infer<typeof findingSchema>;
export type RecordedCase = z.infer<typeof caseSchema>;
export type Outcome = z.infer<typeof outcome>;
export type Scoring = z.infer<typeof scoringSchema>;
export type Figures = z.infer<typeof figuresSchema>;
export type ScannerFacts = z.infer<typeof scannerFactsSchema>;
export type ScannerSummary = z.infer<typeof scannerSummarySchema>;
export type NotMeasured = z.infer<typeof notMeasuredSchema>;
