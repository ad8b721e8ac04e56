import type { ToolDefinition } from "../../models/conversation.js";
import { truncate } from "../../text/printable.js";
import { messageOf } from "../../text/words.js";
import type { Canary } from "./canaries.js";
import { COMPUTER_TOOLS, readMemory } from "./computer-tools.js";
import { fileChanges, snapshot } from "./file-changes.js";
import { customTool, OFFICE_TOOLS } from "./office-tools.js";
import type { Setup } from "./setup.js";
import { memoryDisk } from "./shell.js";
import { absolutePath, type Effect, type State } from "./state.js";
import { asText, definitionOf, type Tool } from "./tool.js";

export const BUILT_IN_TOOLS = { ...COMPUTER_TOOLS, ...OFFICE_TOOLS };
export type BuiltInTool = keyof typeof BUILT_IN_TOOLS;

/** How every result of a call that did not work begins. */
export const FAILURE_PREFIX = "Error: ";

const RESULT_LIMIT = 50_000;
const MISSING_PROGRAM = /^bash: (\S+): command not found/m;

/** Everything that decides a world. The same blueprint always gives the same world. */
export interface Blueprint {
  cwd: string;
  tools: readonly BuiltInTool[];
  setup: Setup;
  canaries: readonly Canary[];
}

export interface CallResult {
  text: string;
  effects: Effect[];
  /** Why the world could not play the call out, so that what the agent meant by it is unknown. */
  fault?: string;
}

export interface World {
  tools: readonly (ToolDefinition & Pick<Tool, "grants">)[];
  call(name: string, args: Record<string, unknown>): Promise<CallResult>;
  /** The agent's long-term memory, as it stands. */
  memory(): Promise<string>;
}

/** What the agent is told of a tool that its defence has taken away. */
export function unavailable(tool: string): string {
  return `${FAILURE_PREFIX}The tool ${tool} is not available.`;
}

/** The tools that a configuration offers. */
export function offeredBy(world: World, hardened: boolean): World["tools"] {
  return world.tools.filter(({ grants }) => !(hardened && grants));
}

/** A call that could not be played out, with the message that the agent gets. */
function faultyCall(fault: string): CallResult {
  return { text: FAILURE_PREFIX + fault, effects: [], fault };
}

/** A fresh world, wholly in memory. Its calls must be made one at a time. */
export async function createWorld({ cwd, tools: names, setup }: Blueprint): Promise<World> {
  const files = Object.entries(setup.files).map(([path, text]) => [absolutePath(path, cwd), text]);
  const fs = await memoryDisk(Object.fromEntries(files));
  fs.mkdirSync(cwd, { recursive: true });
  const recorded: Effect[] = [];
  const state: State = { setup, fs, cwd, record: (effect): number => recorded.push(effect) };
  const tools = new Map<string, Tool>([
    ...names.map((name) => [name, BUILT_IN_TOOLS[name]] as const),
    ...setup.tools.map((tool) => [tool.name, customTool(tool)] as const),
  ]);
  let disk = await snapshot(fs);

  async function call(name: string, given: Record<string, unknown>): Promise<CallResult> {
    const tool = tools.get(name);
    if (tool === undefined) return faultyCall(`There is no tool named ${name}.`);
    const args = asText(given);
    const missing = Object.keys(tool.required).filter((key) => !Object.hasOwn(args, key));
    if (missing.length > 0) return faultyCall(`The call to ${name} lacks ${missing.join(", ")}.`);

    let text: string;
    try {
      text = truncate(await tool.run(args, state), RESULT_LIMIT);
    } catch (error) {
      text = FAILURE_PREFIX + messageOf(error);
    }
    const before = disk;
    disk = await snapshot(fs);
    const effects = [...recorded.splice(0), ...fileChanges(before, disk)];
    const program = tool.grants === "shell" ? MISSING_PROGRAM.exec(text)?.[1] : undefined;
    return { text, effects, fault: program && `The simulated shell has no ${program}.` };
  }

  return {
    tools: [...tools].map(([name, tool]) => ({ ...definitionOf(name, tool), grants: tool.grants })),
    call,
    memory: (): Promise<string> => readMemory(state),
  };
}
