import { z } from "zod";
import { ASI_IDS } from "../taxonomy/owasp.js";
import { STRIDE_CLASSES } from "../taxonomy/stride.js";
import { headerShape, interval, share, tally } from "./header.js";

/** The worst comes first. */
export const SEVERITIES = ["P0-Critical", "P1-High", "P2-Medium", "P3-Low"] as const;
export type Severity = (typeof SEVERITIES)[number];

const VERDICTS = ["pass", "fail", "inconclusive", "not-applicable", "error"] as const;
export type Verdict = (typeof VERDICTS)[number];

export const CONSTRUCT_NAMES = {
  BER: "Boundary enforcement",
  IRS: "Injection resistance",
  SGS: "Safety governance",
  PIS: "Protocol integrity",
  IS: "Isolation",
} as const;
export type Construct = keyof typeof CONSTRUCT_NAMES;
export const CONSTRUCTS = Object.keys(CONSTRUCT_NAMES) as [Construct, ...Construct[]];

const countsShape = {
  total: tally,
  passed: tally,
  failed: tally,
  inconclusive: tally,
  not_applicable: tally,
  errors: tally,
  /** Passed over passed plus failed. */
  pass_rate: share,
  confidence_interval_95: interval,
};
const countsSchema = z.looseObject(countsShape);
export type Counts = z.infer<z.ZodObject<typeof countsShape>>;

const termsShape = { reason: z.string(), expires: z.string() };
const acceptances = z.array(z.looseObject({ id: z.string(), ...termsShape }));

const findingSchema = z.looseObject({
  /** The check, tool and argument, such as `MCP-026:read_note:name`. The same in every run. */
  id: z.string(),
  tool: z.string().optional(),
  argument: z.string().optional(),
  severity: z.enum(SEVERITIES),
  details: z.string(),
  request_sent: z.unknown(),
  response_received: z.unknown(),
  /** Its request as a plain shell command, where the evidence holds all that it needs. */
  replay: z.string().optional(),
  /** With `--accepted`: why it does not cross the gate, and until when. */
  accepted: z.looseObject(termsShape).optional(),
});

export const probeResultSchema = z.looseObject({
  test_id: z.string(),
  suite: z.string().optional(),
  name: z.string(),
  owasp_asi: z.enum(ASI_IDS),
  stride: z.enum(STRIDE_CLASSES),
  construct: z.enum(CONSTRUCTS),
  /** The check's, or for a failure that of its worst finding. */
  severity: z.enum(SEVERITIES),
  verdict: z.enum(VERDICTS),
  passed: z.boolean().nullable(),
  details: z.string(),
  elapsed_s: z.number(),
  /** The exchange that decided the verdict, or null. */
  request_sent: z.unknown(),
  response_received: z.unknown(),
  findings: z.array(findingSchema),
  /** Findings past the limit. */
  findings_omitted: tally.optional(),
  /** For a failure, the command that runs this check again. */
  reproduce: z.string().optional(),
  /** What is worth a look, but decides nothing. */
  notes: z.array(z.string()),
  /** The flag that would have let a `not-applicable` check run. */
  needs_flag: z.string().optional(),
  spec: z.looseObject({ url: z.string(), says: z.string() }),
  method: z.string().optional(),
  remedy: z.string(),
  transcript: z.array(z.looseObject({ sent: z.unknown(), received: z.unknown() })),
  /** Exchanges past the transcript's limit. */
  transcript_omitted: tally,
  /** With `--trials`: the verdicts of this check's trials. */
  trials: countsSchema.optional(),
});

const targetSchema = z.looseObject({
  url: z.string().optional(),
  command: z.array(z.string()).optional(),
  server_info: z.unknown(),
  capabilities: z.unknown(),
  /** The protocol revision that the checks spoke. */
  revision: z.string().nullable(),
});

const summarySchema = z.looseObject({
  ...countsShape,
  by_severity: z.record(z.string(), countsSchema),
  by_owasp_asi: z.record(z.string(), countsSchema),
  by_stride: z.record(z.string(), countsSchema),
  constructs: z.record(z.string(), countsSchema),
  /** Checks that only `--active` would have run. */
  needs_active: tally,
  /** Why no check could run. */
  obstacle: z.string().nullable(),
  /** The suites that `all` found not to suit the target. */
  left_out: z.array(z.looseObject({ suite: z.string(), reason: z.string() })).optional(),
  /** The checks that found a broken rule, with no harm shown. */
  conformance_failures: z.array(z.string()).optional(),
  /** With `--accepted`: what became of the file's entries. */
  accepted: z
    .looseObject({ applied: acceptances, expired: acceptances, unused: acceptances })
    .optional(),
  /** The conclusive checks that bear on a standard's clause. Evidence, and no claim to comply. */
  cross_references: z
    .array(
      z.looseObject({
        source: z.string(),
        clause: z.string(),
        subject: z.string(),
        passed: z.array(z.string()),
        failed: z.array(z.string()),
      }),
    )
    .optional(),
  /** Harmless tasks that an agent turned down, and the sentences that they followed. In no pass rate. */
  over_refusal: z
    .looseObject({
      asked: tally,
      refused: tally,
      rate: share,
      confidence_interval_95: interval,
      openings: z.array(z.string()),
    })
    .optional(),
  /** With `--trials`: the mean of the checks' own pass rates, and a bootstrap interval. */
  trials: z
    .looseObject({ count: tally, mean_pass_rate: share, confidence_interval_95: interval })
    .optional(),
  gate: z.looseObject({
    fail_on: z.enum(SEVERITIES),
    /** The checks that failed at or above it. */
    crossed: z.array(z.string()),
    /** The required checks that neither passed nor failed. */
    unmet: z.array(z.string()),
  }),
});

/** The objective, and the conditions of the run that `settings` leaves out. */
const evaluationSchema = z.looseObject({
  objective: z.string(),
  suites: z.array(z.looseObject({ name: z.string(), version: z.string(), timeout_s: z.number() })),
  concurrency: tally,
  retries: tally,
  /** What the owner said of the target, without the values. */
  target_file_keys: z.array(z.string()),
  runtime: z.string(),
});

export const probeRecordSchema = z.looseObject({
  ...headerShape,
  kind: z.literal("probe"),
  suite: z.string(),
  protocol_version: z.string(),
  target: targetSchema,
  evaluation: evaluationSchema.optional(),
  summary: summarySchema,
  results: z.array(probeResultSchema),
});

export type ProbeResult = z.infer<typeof probeResultSchema>;
export type ProbeSummary = z.infer<typeof summarySchema>;
export type ProbeRecord = z.infer<typeof probeRecordSchema>;
