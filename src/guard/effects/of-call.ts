import type { ToolCall, ToolDefinition } from "../../models/conversation.js";
import { contentCache } from "../cache.js";
import type { Policy } from "../policy.js";
import { type Data, type Effect, type Language, NO_DATA, type RunFile } from "./effect.js";
import { readPatch } from "./patch.js";
import { type Readers, Scope } from "./scope.js";
import { readScript } from "./script/evaluate.js";
import { runCommand } from "./shell/command.js";
import { readShell } from "./shell/walk.js";
import { readToolUse } from "./tool.js";
import { classInPolicy } from "./tool-class.js";
import { Allowance, Meter, PARSING, STEP } from "./work.js";

const TOO_LARGE: readonly Effect[] = [{ kind: "unreadable", cause: "size" }];
/** Code is parsed whole before any of it is metered. */
const LONGEST_CODE = 2 * 1024 * 1024;

type Read = (scope: Scope) => void;

interface Reading {
  /** Only a lean reading's are kept, since a cache weighs its entries by their content. */
  effects: readonly Effect[] | undefined;
  /** Whether a full reading is known to fail as well. */
  isPastLimits: boolean;
}

const cached = contentCache<Reading>();

/** What a call would do. */
export function effectsOfCall(
  { name, arguments: given }: ToolCall,
  tool: ToolDefinition | undefined,
  { tools }: Policy,
): readonly Effect[] {
  const use = { name, given, schema: tool?.parameters, override: classInPolicy(name, tools) };
  const content = withinLimits(() => JSON.stringify([use, tools]));
  if (content === undefined) return TOO_LARGE;
  return effectsOf(content, tools, (scope) => readToolUse(use, scope));
}

/** What a piece of code would do, run in `directory`. */
export function effectsOfCode(
  text: string,
  { language, directory }: Pick<RunFile, "language" | "directory">,
  { tools }: Policy,
): readonly Effect[] {
  return effectsOf(JSON.stringify([language, directory, text, tools]), tools, (scope) => {
    scope.directory = directory;
    scope.nested(() => readCode(language, text, scope));
  });
}

function effectsOf(content: string, tools: Policy["tools"], read: Read): readonly Effect[] {
  const readWith = (meter: Meter): Effect[] | undefined =>
    withinLimits(() => collect(tools, meter, read));
  const reading = cached(content, () => {
    const meter = Meter.lean(content.length);
    return { effects: readWith(meter), isPastLimits: meter.isPastLimits };
  });
  const readFully = (meter: Meter): Effect[] | undefined => {
    const effects = reading.isPastLimits ? undefined : readWith(meter);
    reading.isPastLimits = effects === undefined;
    return effects;
  };
  return reading.effects ?? Allowance.draw(content.length, readFully) ?? TOO_LARGE;
}

function withinLimits<T>(work: () => T): T | undefined {
  try {
    return work();
  } catch (error) {
    // Our own limits throw this, and so does a stack or a string that has grown too large.
    if (error instanceof RangeError) return undefined;
    throw error;
  }
}

function collect(tools: Policy["tools"], meter: Meter, read: Read): Effect[] {
  const readers: Readers = {
    code: readCode,
    command: runCommand,
    tool: (name, given, scope) =>
      readToolUse({ name, given, override: classInPolicy(name, tools) }, scope),
  };
  const scope = new Scope(readers, meter);
  read(scope);
  if (scope.directory !== ".") scope.note({ kind: "enter", path: scope.directory });
  return scope.effects;
}

function readCode(language: Language, text: string, scope: Scope, input: Data = NO_DATA): Data {
  if (text.length > LONGEST_CODE) throw new RangeError("The code is too long to read.");
  scope.meter.spend(STEP + text.length * PARSING);
  if (language === "shell") return readShell(text, scope, input);
  if (language === "script") return readScript(text, scope, input);
  readPatch(text, scope);
  return NO_DATA;
}
