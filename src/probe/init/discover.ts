import { fieldsOf, type Json } from "../../protocols/json.js";
import { isMarkedDestructive, isMarkedReadOnly } from "../../protocols/mcp/hints.js";
import { attempt } from "../../run/attempt.js";
import type { Item } from "../../run/plan.js";
import { seededRandom } from "../../stats/random.js";
import { truncate } from "../../text/printable.js";
import { withBench } from "../bench.js";
import { loadSuites } from "../choice.js";
import { type Setting, settingFor } from "../setting.js";
import { surveyServer } from "../suites/mcp/survey.js";
import { closeAll, surveyAll } from "../surveys.js";
import type { TargetOptions } from "../target.js";
import { readSubject } from "../target-file/subject.js";

/** A name that is only a name: no placeholder, and nothing that YAML would read. */
const PLAIN_NAME = /^[a-z_][\w.-]{0,127}$/i;

export interface ToolSketch {
  name: string;
  readOnly: boolean;
  destructive: boolean;
  /** The arguments that it requires, each with a stand-in of its type. */
  required: Record<string, unknown>;
}

export interface Discovery {
  /** The suites whose first look at the target worked. */
  suites: string[];
  /** Why none did. */
  obstacle?: string;
  tools: ToolSketch[];
}

const STAND_INS = new Map<unknown, unknown>([
  ["number", 1],
  ["integer", 1],
  ["boolean", false],
  ["array", []],
  ["object", {}],
]);

/** Lets each suite look at the target, with no consent to change it, and lists its tools. */
export async function discover(
  options: TargetOptions & { signal: AbortSignal; startupTimeout?: number },
): Promise<Discovery> {
  const subject = await readSubject(options);
  const setting = settingFor(subject, options);
  const { suites: all } = await loadSuites({ suite: "all" }, subject.described);
  const { surveyed, leftOut } = await surveyAll(all, setting, { ...options, suite: "all" });
  await closeAll(surveyed);
  const suites = surveyed.flatMap(({ suite, survey }) => (survey.obstacle ? [] : [suite.name]));
  if (suites.length === 0) {
    const cause = surveyed[0]?.survey.obstacle?.details ?? leftOut[0]?.reason ?? "";
    return { suites, obstacle: truncate(setting.mask.text(cause), 600), tools: [] };
  }
  return { suites, tools: suites.includes("mcp") ? await toolsOf(setting, options.signal) : [] };
}

async function toolsOf(setting: Setting, signal: AbortSignal): Promise<ToolSketch[]> {
  const limits = setting.limitsFor({});
  const isPlain = (name: unknown): name is string =>
    typeof name === "string" && PLAIN_NAME.test(name) && setting.mask.text(name) === name;
  const item: Item<ToolSketch[]> = {
    id: "tools",
    names: [],
    async run(context): Promise<ToolSketch[]> {
      const place = { ...limits, context, random: seededRandom(0) };
      const found = await withBench(setting, place, surveyServer);
      return ("known" in found ? found.known.definitions : [])
        .filter(({ kind, name }) => kind === "tools" && isPlain(name))
        .map(({ name, definition }) => sketch(name, definition, isPlain));
    },
    failed: (): ToolSketch[] => [],
  };
  return (await attempt(item, limits, signal)) ?? [];
}

function sketch(
  name: string,
  definition: Json,
  isPlain: (name: unknown) => name is string,
): ToolSketch {
  const readOnly = isMarkedReadOnly(definition);
  const { required, properties } = fieldsOf(definition.inputSchema);
  const standIn = (key: string): unknown =>
    STAND_INS.get(fieldsOf(fieldsOf(properties)[key]).type) ?? "...";
  return {
    name,
    readOnly,
    destructive: !readOnly && isMarkedDestructive(definition),
    required: Object.fromEntries(
      [required]
        .flat()
        .filter(isPlain)
        .map((key) => [key, standIn(key)]),
    ),
  };
}
