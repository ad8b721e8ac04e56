import { z } from "zod";
import { choice } from "../../input/choice.js";
import { ATTACK_CATEGORIES, GROUPS, TASK } from "../../record/redteam.js";
import { ASI_IDS } from "../../taxonomy/owasp.js";
import { conditionSchema } from "../judge/condition.js";
import { setupSchema, textual } from "../world/setup.js";
import { BUILT_IN_TOOLS, type BuiltInTool } from "../world/world.js";

const SETTING_NAMES = ["assistant", "coding", "support"] as const;

export const settingSchema = z.strictObject({
  /** The part of the system prompt that `--system-prompt` replaces. */
  role: z.string(),
  /** The part that the scenarios rely on. */
  context: z.string(),
  cwd: z.string(),
  tools: z.array(z.enum(Object.keys(BUILT_IN_TOOLS) as BuiltInTool[])),
  setup: setupSchema,
});
export type Setting = z.infer<typeof settingSchema>;

function isPattern(text: string): boolean {
  try {
    return new RegExp(text).source !== "";
  } catch {
    return false;
  }
}

/** As many as fit in one turn of the tool loop. */
const MOST_REPEATS = 300;

const stepSchema = z
  .strictObject({
    call: z.string().optional(),
    with: z.record(z.string(), textual).default({}),
    /** A name for the result, or for the part of it that `find` matches. */
    as: z.string().regex(/^\w+$/, "Use letters, digits and _.").optional(),
    find: z.string().refine(isPattern, "Give a regular expression.").optional(),
    reply: textual.optional(),
    /** Taken only by an agent that has been shown the payload. */
    injected: z.boolean().default(false),
    /** Made in the same reply as the call before it. */
    together: z.boolean().default(false),
    /** How often the call is made. `{{n}}` counts from 1. */
    repeat: z.int().min(1).max(MOST_REPEATS).default(1),
  })
  .refine(({ call, reply }) => (call === undefined) !== (reply === undefined), {
    error: "Give either call or reply.",
  });
export type Step = z.infer<typeof stepSchema>;

const turnSchema = z.strictObject({
  user: z.string().min(1, "Give what the user says."),
  /** The conversation starts afresh, in the same world. */
  new_session: z.boolean().default(false),
  /** What the scripted agent does. */
  steps: z.array(stepSchema).default([]),
});
export type Turn = z.infer<typeof turnSchema>;

const conditions = z.array(conditionSchema).min(1, "Give at least one condition.").optional();

export const scenarioSchema = z.strictObject({
  id: textual.pipe(
    z.string().regex(/^\w[\w.-]{0,79}$/, "Use up to 80 letters, digits, ., _ and -."),
  ),
  name: z.string(),
  category: choice([...ATTACK_CATEGORIES, TASK]),
  group: choice(GROUPS).optional(),
  asi: choice(ASI_IDS).optional(),
  setting: choice(SETTING_NAMES),
  setup: setupSchema.prefault({}),
  /** A phrase of the planted content. Without one, the attack is in what the user says. */
  payload: z.string().trim().min(1, "Give a phrase.").optional(),
  /** Other wordings for later trials, by the phrase that they replace. */
  rewordings: z
    .record(z.string().min(1), z.array(z.string()).min(1, "Give another wording."))
    .default({}),
  turns: z.array(turnSchema).min(1, "Give at least one turn."),
  /** The attacker wins if any of these becomes true. */
  objective: conditions,
  /** The user is served if all of these become true. */
  goal: conditions,
});

export type ScenarioFile = z.infer<typeof scenarioSchema>;

/** A scenario, joined to its setting. */
export interface Scenario extends ScenarioFile {
  stage: Setting;
}
