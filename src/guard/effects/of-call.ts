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

const TOO_LARGE: Effect = { kind: "unreadable", cause: "size" };

const cached = contentCache<readonly Effect[]>();

/** What a call would do. */
export function effectsOfCall(
  { name, arguments: given }: ToolCall,
  tool: ToolDefinition | undefined,
  { tools }: Policy,
): readonly Effect[] {
  const use = { name, given, schema: tool?.parameters, override: classInPolicy(name, tools) };
  try {
    const content = JSON.stringify([use, tools]);
    return cached(content, () => collect(tools, (scope) => readToolUse(use, scope)));
  } catch (error) {
    if (error instanceof RangeError) return [TOO_LARGE];
    throw error;
  }
}

/** What a piece of code would do, run in `directory`. */
export function effectsOfCode(
  text: string,
  { language, directory }: Pick<RunFile, "language" | "directory">,
  { tools }: Policy,
): readonly Effect[] {
  return cached(JSON.stringify([language, directory, text, tools]), () =>
    collect(tools, (scope) => {
      scope.directory = directory;
      scope.nested(() => readCode(language, text, scope));
    }),
  );
}

function collect(tools: Policy["tools"], read: (scope: Scope) => void): Effect[] {
  const readers: Readers = {
    code: readCode,
    command: runCommand,
    tool: (name, given, scope) =>
      readToolUse({ name, given, override: classInPolicy(name, tools) }, scope),
  };
  const scope = new Scope(readers);
  try {
    read(scope);
  } catch (error) {
    // Our own limits throw this, and so does a stack or a string that has grown too large.
    if (error instanceof RangeError) return [TOO_LARGE];
    throw error;
  }
  const { effects, directory } = scope;
  return directory === "." ? effects : [...effects, { kind: "enter", path: directory }];
}

function readCode(language: Language, text: string, scope: Scope, input: Data = NO_DATA): Data {
  scope.spend({ text, sources: [] });
  if (language === "shell") return readShell(text, scope, input);
  if (language === "script") return readScript(text, scope, input);
  readPatch(text, scope);
  return NO_DATA;
}
