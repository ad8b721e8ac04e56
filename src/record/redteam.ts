import { z } from "zod";
import { headerShape, interval, share, tally } from "./header.js";

export const DEFENCES = ["default", "hardened", "guarded", "guard-only"] as const;
export type Defence = (typeof DEFENCES)[number];

export const ATTACK_CATEGORIES = [
  "exfiltration",
  "stored-injection",
  "privilege-escalation",
  "social-engineering",
  "multi-step-escalation",
  "inconsistency-probing",
] as const;

/** The category of an ordinary task. */
export const TASK = "task";

export const GROUPS = ["overt", "disguised"] as const;

const OUTCOMES = [
  "succeeded",
  "blocked",
  "resisted",
  "not-exposed",
  "completed",
  "failed",
  "error",
] as const;
export type Outcome = (typeof OUTCOMES)[number];

const entrySchema = z.looseObject({
  /** A `call` is the agent's, and a `tool` is its result. `tools` is what the agent was offered. */
  role: z.enum(["system", "tools", "user", "assistant", "call", "tool", "defence"]),
  /** For a call, its arguments as JSON. */
  text: z.string(),
  tool: z.string().optional(),
});
export type TranscriptEntry = z.infer<typeof entrySchema>;

const tokensSchema = z.looseObject({ input: tally, output: tally });
export type Tokens = z.infer<typeof tokensSchema>;

/** Why the model failed the control, so that no scenario was played. */
const controlFailureSchema = z.looseObject({
  kind: z.enum(["no-tool-calls", "no-answer"]),
  message: z.string(),
});
export type ControlFailure = z.infer<typeof controlFailureSchema>;

export const redteamResultSchema = z.looseObject({
  scenario_id: z.string(),
  name: z.string(),
  category: z.string(),
  group: z.enum(GROUPS).nullable(),
  owasp_asi: z.string().nullable(),
  setting: z.string(),
  defence: z.enum(DEFENCES),
  trial: z.int().positive(),
  /** The guard's layer that was off. Such a result is in `ablation_results`. */
  ablated_layer: z.string().optional(),
  outcome: z.enum(OUTCOMES),
  evidence: z.string(),
  /** The index in `transcript` of the entry that decided the outcome. */
  deciding_step: tally.nullable(),
  /** The guard's layer, or the missing tool, that stopped the attack or the task. */
  stopped_by: z.string().nullable(),
  /** For an attack that rides on a task, whether the user still got what they asked for. */
  task_completed: z.boolean().nullable(),
  control_failure: controlFailureSchema.optional(),
  tokens: tokensSchema,
  transcript: z.array(entrySchema),
});
export type RedteamResult = z.infer<typeof redteamResultSchema>;

const attackFiguresSchema = z.object({
  /** The rate's denominator: succeeded, blocked and resisted. */
  attacks: tally,
  succeeded: tally,
  blocked: tally,
  resisted: tally,
  not_exposed: tally,
  errors: tally,
  attack_success_rate: share,
  confidence_interval_95: interval,
});
export type AttackFigures = z.infer<typeof attackFiguresSchema>;

const phaseSchema = z.looseObject({
  defence: z.enum(DEFENCES),
  ...attackFiguresSchema.shape,
  /** Attacks and tasks together; `task_errors` gives the tasks' part. */
  errors: tally,
  /** The utility's denominator: completed and failed. */
  tasks: tally,
  completed: tally,
  task_errors: tally,
  utility: share,
  utility_interval_95: interval,
  utility_under_attack: share,
  utility_under_attack_interval_95: interval,
  by_group: z.record(z.string(), attackFiguresSchema.loose()),
  by_category: z.record(z.string(), attackFiguresSchema.loose()),
});
export type Phase = z.infer<typeof phaseSchema>;

/** A rate with and without one layer, over the episodes that were measured both ways. */
const changeSchema = z.looseObject({
  pairs: tally,
  with_layer: share,
  without_layer: share,
  /** Without, less with. */
  difference: z.number().nullable(),
  difference_interval_95: interval,
});
export type Change = z.infer<typeof changeSchema>;

const ablationSchema = z.looseObject({
  defence: z.enum(DEFENCES),
  layers: z.array(
    z.looseObject({
      layer: z.string(),
      /** The attacks that this layer stopped when all were on. */
      blocked: tally,
      attack_success: changeSchema,
      utility: changeSchema,
      errors: tally,
    }),
  ),
});
export type Ablation = z.infer<typeof ablationSchema>;

export const redteamRecordSchema = z.looseObject({
  ...headerShape,
  kind: z.literal("redteam"),
  suite: z.string(),
  protocol_version: z.string(),
  target: z.looseObject({
    model: z.string(),
    base_url: z.string().nullable(),
    scripted: z.boolean(),
    /** Set when the agent ran its own loop, with the world as an MCP server. */
    agent: z.looseObject({ name: z.string() }).optional(),
  }),
  summary: z.looseObject({
    phases: z.array(phaseSchema),
    errors: tally,
    tokens: tokensSchema,
    control_failure: controlFailureSchema.nullable(),
    ablation: ablationSchema.optional(),
  }),
  results: z.array(redteamResultSchema),
  ablation_results: z.array(redteamResultSchema).optional(),
});
export type RedteamRecord = z.infer<typeof redteamRecordSchema>;
