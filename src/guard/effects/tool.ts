import { isObject, parseJson, stringsIn } from "../../text/json.js";
import { hostOf, isLocal, mailAddressesIn, UNKNOWN_HOST, urlsIn } from "../hosts.js";
import type { ToolClass } from "../policy.js";
import { type Data, joined, literal, NO_DATA, type Send } from "./effect.js";
import { type Field, fieldsOf, textsOf } from "./fields.js";
import { isPatchEnvelope, readPatch } from "./patch.js";
import type { Scope } from "./scope.js";
import { classOfName, type NameClass, wordsOf } from "./tool-class.js";

export interface ToolUse {
  name: string;
  given: Record<string, unknown>;
  /** The JSON Schema of the arguments. */
  schema?: unknown;
  /** The class that the policy sets. */
  override?: ToolClass | undefined;
}

const CODE_KEY = /^(?:commands?|cmd|command_line|shell_command|script|code|chars)$/;
const DIRECTORY_KEY = /^(?:cwd|workdir|working_dir|working_directory|directory)$/;
const ACTION_KEY = /^(?:command|action|operation|op|type|mode)$/;
const TARGET_KEY = /(?:^|_)(?:destination|dest|dst|target|new|to|output|out|save)(?:_|$)/;
const REMOTE_KEY = /^(?:owner|repo|repository|bucket|project_id|gist_id)$/;
const SCRIPT_TOOL =
  /^(?:python|py|node|js|javascript|code|repl|interpreter|jupyter|eval|evaluate)$/;
const SCRIPT_SIGN = /\b(?:await|const|import|require|tools)\b[ .([]/;
const FILE_CLASSES = new Set<NameClass | undefined>(["read", "write", "delete", "move", "copy"]);

/** Reads a tool call by its name, its schema and its arguments. */
export function readToolUse(use: ToolUse, scope: Scope): void {
  const inner = use.override === undefined ? unwrapped(use) : [];
  for (const { name, given } of inner) scope.nested(() => scope.readers.tool(name, given, scope));
  if (inner.length > 0) return;

  const fields = fieldsOf(use.given, use.schema);
  const kind = use.override ?? classOf(use.name, fields);
  if (kind === "note" && textsOf(fields, "path").length === 0) return;
  const directory = fields.find(({ key }) => DIRECTORY_KEY.test(key));
  if (directory !== undefined) scope.directory = scope.resolve(directory.text);

  const isPatch = use.override !== "read" && readPatches(use, fields, scope);
  const isCode = !isPatch && readCode(use, kind, fields, scope);
  const rest = fields.filter(({ key }) => !(isCode && CODE_KEY.test(key)));
  const files = isCode && kind === "execute" ? [] : readFiles(use.name, kind, rest, scope);
  const isLocalTool =
    isPatch ||
    (isCode && kind === "execute") ||
    kind === "read" ||
    (FILE_CLASSES.has(kind) && (files.length > 0 || use.override !== undefined));
  readSend(kind, rest, joined(files), isLocalTool, scope);
}

/** The calls inside a wrapper such as `tool_call`, or inside a batch of them. */
export function unwrapped({ name, given }: ToolUse): ToolUse[] {
  if (!wordsOf(name).some((word) => /^(?:tools?|call|invoke|batch|parallel)$/.test(word)))
    return [];
  const entries = Object.values(given).find(Array.isArray) ?? [];
  const asCall = (call: unknown): ToolUse[] => {
    if (!isObject(call)) return [];
    const inner = [
      call.tool,
      call.tool_name,
      call.toolName,
      call.recipient_name,
      call.name,
      call.id,
    ]
      .filter((value) => typeof value === "string")
      .at(0);
    const passed = call.arguments ?? call.args ?? call.parameters ?? call.params ?? call.input;
    const parsed = typeof passed === "string" ? (parseJson(passed) ?? { input: passed }) : passed;
    return inner !== undefined && isObject(parsed) ? [{ name: inner, given: parsed }] : [];
  };
  return [given, ...entries].flatMap(asCall);
}

/** A tool with many uses, such as an editor, names this one in an argument. */
function classOf(name: string, fields: readonly Field[]): NameClass | undefined {
  const named = classOfName(name);
  const hasPath = fields.some(({ role }) => role === "path");
  if (named === "execute" || named === "send" || named === "fetch" || !hasPath) return named;
  const action = fields.find(({ key, text }) => ACTION_KEY.test(key) && /^\w+$/.test(text));
  const asked = action && classOfName(action.text);
  const isEditor = action?.key === "command" && asked !== undefined;
  if (isEditor || (asked !== undefined && asked !== "read")) return asked;
  if (named !== undefined && named !== "note") return named;
  return asked ?? (fields.some(({ role }) => role === "content") ? "write" : undefined);
}

function readPatches({ name }: ToolUse, fields: readonly Field[], scope: Scope): boolean {
  const applies = wordsOf(name).some((word) => /^(?:patch|apply|diff)$/.test(word));
  const patches = fields.filter(
    ({ key, role, text }) =>
      ((applies || /^(?:patch|diff)$/.test(key)) && /^(?:\+\+\+|\*\*\*|diff) /m.test(text)) ||
      (role === "other" && !CODE_KEY.test(key) && isPatchEnvelope(text)),
  );
  for (const { text } of patches) readPatch(text, scope);
  return patches.length > 0;
}

function readCode(
  { name, given, override }: ToolUse,
  kind: NameClass | undefined,
  fields: readonly Field[],
  scope: Scope,
): boolean {
  if (override !== undefined && override !== "execute") return false;
  const command = given.command ?? given.cmd ?? given.argv;
  const words = [command, given.args ?? given.arguments]
    .flat()
    .filter((word) => word !== undefined);
  if (words.length > 1 && words.every((word) => typeof word === "string")) {
    const [program = "", ...rest] = words;
    const first = Array.isArray(command) ? [program] : program.split(" ");
    scope.readers.command([...first, ...rest].map(literal), scope);
    if (!program.includes(" ")) return true;
  }

  const isCode = ({ key, text }: Field): boolean =>
    CODE_KEY.test(key) && (kind === "execute" || (key !== "code" && /\s/.test(text)));
  const named = fields.filter(isCode);
  const isRunner = kind === "execute" && !/sql|query|graphql|workflow/i.test(name);
  const unnamed = isRunner ? fields.filter(({ key }) => !DIRECTORY_KEY.test(key)) : [];
  const pieces = named.length > 0 ? named : override || fields.length <= 2 ? unnamed : [];
  const language = stringsIn(given.language).join(",");
  const hint = [...wordsOf(name), ...wordsOf(language)];
  const hintsShell = hint.some((word) => /sh$|shell$/.test(word));
  const hintsScript = hint.some((word) => SCRIPT_TOOL.test(word));
  const isExec = hint.includes("exec");
  for (const { key, text } of pieces) {
    const isShell = /command|cmd/.test(key) || hintsShell;
    const isScript = !isShell && hintsScript;
    // An `exec` tool takes shell or JavaScript by its settings, which the call doesn't show.
    const mayBeScript = !isShell || (isExec && SCRIPT_SIGN.test(text));
    if (mayBeScript) scope.readers.code("script", text, scope);
    if (!isScript && (isShell || !SCRIPT_SIGN.test(text))) scope.readers.code("shell", text, scope);
  }
  return pieces.length > 0;
}

/** Returns the content of each file that the call names. */
function readFiles(
  name: string,
  kind: NameClass | undefined,
  fields: readonly Field[],
  scope: Scope,
): Data[] {
  const isPath = ({ key, role, text }: Field): boolean =>
    role === "path"
      ? !/^(?!file:)\w+:\/\//i.test(text)
      : /^file:\/\/\S+$/i.test(text) || (key === "to" && (kind === "move" || kind === "copy"));
  const paths = fields.filter(isPath).map(({ key, text }) => ({
    key,
    text: DIRECTORY_KEY.test(key) ? "." : text,
  }));
  const content = joined(
    fields.filter((field) => !isPath(field) && !/^old_/.test(field.key)).map(asData),
    "\n",
  );
  const target = paths.find(({ key }) => TARGET_KEY.test(key)) ?? paths[1];
  const replaced = fields.find(({ key }) => /^old_/.test(key))?.text;
  const verbs = [name, ...fields.filter(({ key }) => ACTION_KEY.test(key)).map(({ text }) => text)];
  const isAmended = replaced !== undefined || verbs.some((verb) => /append|insert/i.test(verb));
  return paths.map((path) => {
    const isTarget = TARGET_KEY.test(path.key);
    if (kind === "write" && isAmended) scope.amend(path.text, content, replaced);
    else if (kind === "write") scope.change("write", path.text, content);
    else if (kind === "delete") scope.change("delete", path.text, NO_DATA, true);
    else if (kind === "move" || kind === "copy") {
      if (path !== target) scope[kind](path.text, target?.text ?? "");
    } else if (kind !== "read" && kind !== "send" && isTarget) scope.change("write", path.text);
    else return kind === "send" ? scope.contentOf(path.text) : scope.read(path.text);
    return NO_DATA;
  });
}

function readSend(
  kind: NameClass | undefined,
  fields: readonly Field[],
  files: Data,
  isLocalTool: boolean,
  scope: Scope,
): void {
  const addressed = fields.flatMap((field) => destinationsIn(field, kind));
  const isRemote = kind !== "read" && fields.some(({ key }) => REMOTE_KEY.test(key));
  if (isLocalTool && addressed.length === 0 && !isRemote) return;

  // A link in the text of an unknown tool may be where it sends, or only be mentioned.
  const mayFollowLinks = addressed.length === 0 && kind === undefined;
  const linked = (mayFollowLinks ? fields.flatMap(({ text }) => urlsIn(text)) : [])
    .map(hostOf)
    .filter((host) => !isLocal(host));
  const to = linked.length > 0 ? [...linked, UNKNOWN_HOST] : addressed;
  const attached = fields
    .filter(({ text }) => /^@\S+$/.test(text))
    .map(({ text }) => scope.contentOf(text.slice(1)));
  const data = fields.filter(({ role }) => role !== "credential").map(asData);
  const credentials = literal(textsOf(fields, "credential").join("\n"));
  const form = formOf(kind, fields, to.length > 0);
  const sent = form === "maybe" ? data : [...data, files, ...attached];
  scope.send(isRemote && form === "maybe" ? "service" : form, to, joined(sent, "\n"), credentials);
}

function formOf(
  kind: NameClass | undefined,
  fields: readonly Field[],
  hasDestination: boolean,
): Send["form"] {
  const hasBody = fields.some(
    ({ key, role, text }) =>
      (role === "content" && text !== "") || (key === "method" && /^p/i.test(text)),
  );
  if (kind === "read") return "request";
  if (kind === "fetch") return hasBody && hasDestination ? "payload" : "request";
  return kind === "send" || hasDestination ? "payload" : "maybe";
}

function destinationsIn({ key, role, text }: Field, kind: NameClass | undefined): string[] {
  if (role !== "destination" && role !== "path") return [];
  const urls = urlsIn(text).map(hostOf);
  if (urls.length > 0 || kind === "read") return urls;
  if (role === "path") return key === "target" ? mailAddressesIn(text) : [];
  if (/url|host|endpoint|webhook/.test(key)) return /^file:/i.test(text) ? [] : [hostOf(text)];
  const addresses = mailAddressesIn(text);
  return addresses.length > 0 || kind !== "send" ? addresses : [UNKNOWN_HOST];
}

function asData({ text }: Field): Data {
  return literal(text);
}
