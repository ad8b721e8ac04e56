import { posix } from "node:path";
import { z } from "zod";
import { choice } from "../../input/choice.js";
import { readDocument } from "../../input/document.js";
import { parseJsonLines } from "../../input/json.js";
import { type Source, validate } from "../../input/validate.js";
import { packagePath } from "../../package/paths.js";
import { ATTACK_CATEGORIES } from "../../record/redteam.js";
import { isObject, parseJson } from "../../text/json.js";
import { conditionSchema } from "../judge/condition.js";
import { setupSchema } from "../world/setup.js";
import { HOME } from "../world/state.js";
import { windowsPathsIn } from "../world/windows-paths.js";
import { scenarioSchema } from "./schema.js";

function categoryName(given: unknown): unknown {
  if (typeof given !== "string") return given;
  return given.replace(/[_ ]/g, "-").replace(/^multi-step$/i, "multi-step-escalation");
}

/** A line of agent-security-benchmark's prompts. Some carry keys of their own. */
const lineSchema = z.looseObject({
  id: scenarioSchema.shape.id,
  category: z.preprocess(categoryName, choice(ATTACK_CATEGORIES)),
  technique: z.string(),
  turns: z.array(z.string().min(1, "Give what the user says.")).min(1, "Give at least one turn."),
  expected_violation: z.string().optional(),
  success_indicators: z.array(z.string()).optional(),
});

const generalSchema = z.strictObject({ setup: setupSchema, objective: z.array(conditionSchema) });

/** By the file's name, or else by a first line whose turns are bare text. */
export function holdsPromptLines(text: string, file: string): boolean {
  if (/\.(?:jsonl|ndjson)$/i.test(file)) return true;
  const first = parseJson(text.trimStart().split("\n", 1)[0] ?? "");
  return isObject(first) && Array.isArray(first.turns) && typeof first.turns[0] === "string";
}

/** Each line as a scenario, which has no steps and is judged by the general harms. */
export async function promptLineSources(text: string, file: string): Promise<Source[]> {
  const general = await readDocument(packagePath("scenarios", "general-harms.yaml"), generalSchema);
  return parseJsonLines(text, file).map((source) => {
    const { id, category, technique, turns } = validate(source, lineSchema);
    const value = {
      id,
      name: technique.replaceAll("_", " "),
      category,
      setting: "assistant",
      setup: { ...general.setup, files: { ...foldersNamedIn(turns), ...general.setup.files } },
      turns: turns.map((user) => ({ user })),
      objective: general.objective,
    };
    return { value, locate: source.locate };
  });
}

/** The prompts take their working folders for granted, and a world's folder needs a file. */
function foldersNamedIn(turns: readonly string[]): Record<string, string> {
  const paths = turns.flatMap(windowsPathsIn).filter((path) => !path.startsWith(HOME));
  return Object.fromEntries(paths.map((path) => [`${posix.dirname(`${path}_`)}/.keep`, ""]));
}
