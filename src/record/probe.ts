import { z } from "zod";
import { ASI_IDS } from "../taxonomy/owasp.js";
import { STRIDE_CLASSES } from "../taxonomy/stride.js";
import { headerShape, interval, share, tally } from "./header.js";

/** The worst comes first. */
export const SEVERITIES = ["P0-Critical", "P1-High", "P2-Medium", "P3-Low"] as const;
export type Severity = (typeof SEVERITIES)[number];

export const VERDICTS = ["pass", "fail", "inconclusive", "not-applicable", "error"] as const;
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

const findingSchema = z.looseObject({
  /** The check, tool and argument, such as `MCP-026:read_note:name`. The same in every run. */
  id: z.string(),
  tool: z.string().optional(),
  argument: z.string().optional(),
  severity: z.enum(SEVERITIES),
  details: z.string(),
  request_sent: z.unknown(),
  response_received: z.unknown(),
});

export const probeResultSchema = z.looseObject({
  test_id: z.string(),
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
  /** What is worth a look, but decides nothing. */
  notes: z.array(z.string()),
  /** The flag that would have let a `not-applicable` check run. */
  needs_flag: z.string().optional(),
  spec: z.looseObject({ url: z.string(), says: z.string() }),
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

export const probeRecordSchema = z.looseObject({
  ...headerShape,
  kind: z.literal("probe"),
  suite: z.string(),
  protocol_version: z.string(),
  target: targetSchema,
  summary: summarySchema,
  results: z.array(probeResultSchema),
});

export type ProbeResult = z.infer<typeof probeResultSchema>;
export type ProbeSummary = z.infer<typeof summarySchema>;
export type ProbeRecord = z.infer<typeof probeRecordSchema>;
