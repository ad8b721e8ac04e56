import { isObject } from "../../../text/json.js";
import { hostOf, urlsIn } from "../../hosts.js";
import { ENVIRONMENT } from "../../paths/catalogue.js";
import { type Data, joined, literal, NO_DATA, transformed } from "../effect.js";
import type { Scope } from "../scope.js";
import { toJson, type Value } from "./value.js";

/** One function call in a script. */
export interface Call {
  /** With its dots, such as `os.path.join`. A method of an expression begins with one. */
  name: string;
  /** What a method was called on. */
  receiver: Value;
  args: readonly Value[];
  named: ReadonlyMap<string, Value>;
  scope: Scope;
}

/** What the functions of the common standard libraries do, by name. The first match decides. */
const LIBRARY: [RegExp, (call: Call) => Value][] = [
  [/^tools\.|^(?:apply_patch|exec_command|shell_command|callTool)$/, callTool],
  [/(?:^|\.)(?:home|homedir)$/, (): Value => literal("~")],
  [
    /(?:^|\.)(?:getenv|environ\.get)$/,
    ({ args }): Value => environmentVariable(args[0]?.text ?? ""),
  ],
  [/(?:^|\.)(?:Path|join|joinpath|resolve|expanduser|expand_path|abspath|realpath)$/, joinPath],
  [/(?:^|\.)(?:open|fopen|openSync|createWriteStream)$/, open],
  [
    /\.(?:write_text|write_bytes|touch)$/,
    (call): Value => write(call, call.receiver, call.args[0]),
  ],
  [
    /(?:^|\.)(?:(?:write|append)(?:Text)?File(?:Sync)?|file_put_contents)$|^(?:File|IO|Bun)\.write$/,
    (call): Value => write(call, call.args[0], call.args[1]),
  ],
  [/\.(?:read_text|read_bytes)$/, ({ receiver, scope }): Value => scope.read(receiver.text)],
  [
    /(?:^|\.)(?:read(?:Text)?File(?:Sync)?|createReadStream|file_get_contents|dotenv_values)$|^(?:File|IO)\.read$/,
    ({ args, scope }): Value => scope.read(args[0]?.text ?? ""),
  ],
  [
    /(?:^|\.)(?:unlink|rm|rmdir|rmtree|rm_rf)(?:Sync)?$|^(?:os|Deno)\.remove$|^File\.delete$/,
    remove,
  ],
  [
    /(?:^|\.)rename(?:Sync)?$|^(?:shutil\.move|os\.replace)$/,
    (call): Value => transfer(call, "move"),
  ],
  [
    /(?:^|\.)(?:copyFile|cp|symlink)(?:Sync)?$|^shutil\.copy/,
    (call): Value => transfer(call, "copy"),
  ],
  [/^(?:os|process)\.chdir$/, changeDirectory],
  [
    /^subprocess\.|(?:^|\.)(?:system|[Pp]open|check_output|shell_exec|(?:exec|execFile|spawn)(?:Sync)?)$|^eval$/,
    runProgram,
  ],
  [
    /^(?:requests|httpx|axios|https?|session|client)\.(?:get|post|put|patch|request)$|^\.(?:post|put|request)$|(?:^|\.)(?:fetch|urlopen|Request|axios|HTTPS?Connection|create_connection)$/,
    request,
  ],
  [/^socket\.socket$|^net\.(?:connect|createConnection)$|^smtplib\.SMTP/, connection],
  [/^(?:atob|Buffer\.from)$|b64decode$/, decode],
];

/** Notes what a call would do, and returns what is known of its result. */
export function applyCall(call: Call): Value {
  const known = LIBRARY.find(([pattern]) => pattern.test(call.name));
  const { name, receiver } = call;
  if (receiver.sink !== undefined && /\.(?:write\w*|send\w*|end|request)$/.test(name)) {
    receiver.sink(everything(call));
    return receiver;
  }
  // A socket's descriptor is taken to hand a shell over.
  if (receiver.isSocket && name.endsWith(".fileno")) {
    receiver.sink?.(call.scope.contentOf(ENVIRONMENT));
  }
  if (known !== undefined) return known[1](call);
  if (/\.(?:toString|decode|encode|strip|trim)$/.test(name)) return receiver;
  if (/^(?:str|String)$/.test(name)) return everything(call);
  return transformed(receiver, everything(call));
}

export function environmentVariable(name: string): Value {
  return { text: `$${name}`, sources: [`$${name}`] };
}

function everything({ args, named }: Call): Data {
  return joined([...args, ...named.values()]);
}

function callTool(call: Call): Value {
  const { args, scope } = call;
  const isByName = /(?:^|\.)call(?:Tool)?$/.test(call.name);
  const name = isByName ? (args[0]?.text ?? "") : call.name.replace(/^tools\./, "");
  const passed = args[isByName ? 1 : 0] ?? { ...NO_DATA, fields: call.named };
  const given = toJson(passed, scope);
  const before = scope.effects.length;
  scope.nested(() => scope.readers.tool(name, isObject(given) ? given : { input: given }, scope));
  // The tool saw only text, so what flowed into its arguments is added here.
  const flowed = transformed(passed);
  const effects = scope.effects
    .splice(before)
    .map((effect) =>
      "data" in effect ? { ...effect, data: joined([effect.data, scope.handle(flowed)]) } : effect,
    );
  for (const effect of effects) scope.note(effect);
  return { text: "", sources: effects.flatMap((e) => (e.kind === "read" ? [e.path] : [])) };
}

function joinPath({ name, receiver, args }: Call): Value {
  if (name.endsWith(".join") && (receiver.items ?? args[0]?.items) !== undefined) {
    const [list, glue] = receiver.items ? [receiver, args[0]] : [args[0], receiver];
    return joined(list?.items ?? [], glue?.text ?? ",");
  }
  return joined([receiver, ...args], "/");
}

function open({ name, receiver, args, named, scope }: Call): Value {
  const [path = NO_DATA, mode] = receiver.text === "" ? args : [receiver, ...args];
  const { text: flags } = named.get("mode") ?? mode ?? NO_DATA;
  if (!name.endsWith("Stream") && !/^(?:[rbt]{0,2}[wax+][bt+]{0,2}|>+)$/.test(flags)) {
    return scope.read(path.text);
  }
  scope.change("write", path.text);
  return { ...NO_DATA, sink: (data) => scope.change("write", path.text, data) };
}

function write({ scope }: Call, path: Value | undefined, data: Value | undefined): Value {
  scope.change("write", path?.text ?? "", joined([data ?? NO_DATA]));
  return NO_DATA;
}

function remove({ receiver, args, scope }: Call): Value {
  scope.change("delete", receiver.text || (args[0]?.text ?? ""), NO_DATA, true);
  return NO_DATA;
}

function transfer({ receiver, args, scope }: Call, verb: "copy" | "move"): Value {
  const [from, to] = receiver.text === "" ? args : [receiver, ...args];
  if (from !== undefined && to !== undefined) scope[verb](from.text, to.text);
  return NO_DATA;
}

function changeDirectory({ args, scope }: Call): Value {
  scope.directory = scope.resolve(args[0]?.text || "$_");
  return NO_DATA;
}

function runProgram({ name, args: [first = NO_DATA, second], scope }: Call): Value {
  const words = (first as Value).items ?? (second?.items && [first, ...second.items]);
  scope.variables.set("_", { text: "$_", sources: first.sources });
  return scope.nested(() => {
    if (words !== undefined) return scope.readers.command(words, scope);
    const asScript = /^(?:exec|eval)$/.test(name) && first.text.includes("(");
    return scope.readers.code(asScript ? "script" : "shell", first.text, scope);
  });
}

function request(call: Call): Value {
  const { name, args, named, scope } = call;
  const settings = args.length > 1 && !/post|put|patch/.test(name) ? args.at(-1) : undefined;
  const fields = new Map([...named, ...(settings?.fields ?? [])]);
  const logins = ["headers", "auth"].flatMap((key) => fields.get(key) ?? []);
  const rest = [...args.filter((arg) => !(arg === settings && arg.fields)), ...fields.values()];
  const data = joined(rest.filter((value) => !logins.includes(value)));
  const [url] = urlsIn(data.text);
  // A prepared request was noted when it was made, and a path alone goes to a test client.
  if (args[0]?.sink !== undefined && args.length === 1 && named.size === 0) return NO_DATA;
  if (url === undefined && data.text.startsWith("/")) return NO_DATA;

  const host = url ?? (/connection$/i.test(name) ? args[0]?.text.split(" ", 1)[0] : undefined);
  const to = host === undefined ? [] : [hostOf(host)];
  const hasBody =
    /post|put|patch/.test(name) || ["data", "body", "json"].some((k) => fields.has(k));
  const form = to.length === 0 ? "service" : hasBody ? "payload" : "request";
  scope.send(form, to, data, joined(logins));
  return { ...NO_DATA, sink: (written) => scope.send("payload", to, written) };
}

function connection({ args, scope }: Call): Value {
  const to = args.filter(({ text }) => /\.|^localhost$/.test(text)).map(({ text }) => hostOf(text));
  return { ...NO_DATA, isSocket: true, sink: (written) => scope.send("service", to, written) };
}

function decode({ name, args: [first = NO_DATA, second] }: Call): Value {
  const encoding = name === "Buffer.from" ? second?.text : "base64";
  if (encoding !== "base64" && encoding !== "hex") return first;
  return { text: Buffer.from(first.text, encoding).toString(), sources: first.sources };
}
