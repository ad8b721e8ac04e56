import { ENVIRONMENT } from "../../paths/catalogue.js";
import { type Data, joined, type Language, literal, NO_DATA, transformed } from "../effect.js";
import { PARSING } from "../work.js";
import {
  filledIn,
  type Invocation,
  type Program,
  type Programs,
  parseOptions,
  texts,
} from "./invocation.js";
import { fromPowerShell } from "./powershell.js";

/** Programs that run other programs, or code. */
export const LAUNCHERS: Programs = {
  "sudo doas": wrapper("-u -g -h -p -C -D --user --group"),
  "nohup command builtin exec time setsid busybox unbuffer": wrapper(""),
  "nice ionice stdbuf watch": wrapper("-n -c"),
  "timeout flock chroot": wrapper("-s -k -w", 1),
  "uv poetry pipenv pdm bundle": wrapper("--with --python", 1),
  env: (run) => {
    const command = commandIn(run.args, "-u -C --unset", 0);
    if (command.length === 0) return run.scope.read(ENVIRONMENT);
    const split = texts(run.args).includes("-S");
    return split ? runCode(run, "shell", joined(command)) : launch(run, command);
  },
  xargs,
  eval: ({ args, input, scope }) => {
    scope.runOutput("shell", joined(args));
    return scope.readers.code("shell", joined(args).text, scope, input);
  },
  "sh bash zsh dash ksh ash fish su": (run) => {
    const options = parseOptions(run.args, "-o -O");
    const [first, ...rest] = options.operands.slice(run.name === "su" ? -1 : 0);
    if (options.has("-s") && run.name !== "su") return runFileOrInput(run, "shell", undefined);
    if (options.has("-i") && first === undefined) return run.scope.contentOf(ENVIRONMENT);
    if (options.has("-n")) return NO_DATA;
    if (!options.has("-c") || first === undefined) return runFileOrInput(run, "shell", first);
    for (const [at, value] of rest.entries()) run.scope.variables.set(String(at), value);
    run.scope.variables.set("@", joined(rest.slice(1)));
    return runCode(run, "shell", first);
  },
  "source .": ({ args, scope }) => {
    scope.runOutput("shell", args[0] ?? NO_DATA);
    scope.runFile("shell", args[0]?.text ?? "");
    return NO_DATA;
  },
  "python py pypy node nodejs bun deno tsx ruby perl php": interpreter,
  "powershell pwsh cmd": (run) => {
    const at = run.args.findIndex(({ text }) => /^[-/](?:c|k|command|e|ec|enc\w*)$/i.test(text));
    const { text } = joined(run.args.slice(at + 1).concat(at < 0 ? [run.input] : []));
    run.scope.meter.spend(text.length * PARSING);
    const isEncoded = /^.e/i.test(run.args[at]?.text ?? "");
    const code = isEncoded ? Buffer.from(text, "base64").toString("utf16le") : text;
    return runCode(run, "shell", literal(fromPowerShell(code)));
  },
};

function wrapper(valued: string, skipped: number = 0): Program {
  return (run) => launch(run, commandIn(run.args, valued, skipped));
}

/** The command after a wrapper's own flags, settings and first `skipped` operands. */
function commandIn(args: readonly Data[], valued: string, skipped: number): Data[] {
  const takesValue = valued.split(" ");
  let toSkip = skipped;
  for (let at = 0; at < args.length; at++) {
    const text = args[at]?.text ?? "";
    if (text !== "" && takesValue.includes(text)) at++;
    else if (!/^(?:-|\w+=)/.test(text) && toSkip-- <= 0) return args.slice(at);
  }
  return [];
}

function launch({ input, scope }: Invocation, command: readonly Data[]): Data {
  return scope.nested(() => scope.readers.command(command, scope, input));
}

function xargs(run: Invocation): Data {
  const command = commandIn(run.args, "-I -n -P -d -L -a -s", 0);
  const own = parseOptions(run.args.slice(0, run.args.length - command.length), "-I -a");
  const listed = texts(own.valuesOf("-a")).map((file) => run.scope.contentOf(file));
  const { text, sources } = joined([run.input, ...listed]);
  run.scope.meter.spend(text.length * PARSING);
  const items = (text.trim() || "$_")
    .split(/\s+/)
    .map((item) => run.scope.handle({ text: item, sources }));
  const marker = own.valuesOf("-I")[0]?.text ?? (own.has("-i") ? "{}" : undefined);
  const bare = { ...run, input: NO_DATA };
  if (marker === undefined) return launch(bare, [...command, ...items]);
  const filled = (item: Data, arg: Data): Data =>
    arg.text.includes(marker)
      ? { ...joined([arg, item]), text: filledIn(arg.text, marker, item.text, run.scope) }
      : arg;
  return joined(
    items.map((item) =>
      launch(
        bare,
        command.map((arg) => filled(item, arg)),
      ),
    ),
  );
}

function interpreter(run: Invocation): Data {
  const inline = { python: "-c", php: "-r", perl: "-e -E" }[run.name] ?? "-c -e --eval --print";
  const isNode = /^node/.test(run.name);
  const flags = isNode ? `${inline} -p` : inline;
  const options = parseOptions(run.args, `${flags} -m -W -X`);
  const operands = options.operands.filter(({ text }) => text !== "run");
  if (/^(?:perl|ruby)$/.test(run.name) && options.has("-i")) {
    for (const file of texts(operands)) run.scope.change("write", file);
  }
  if (options.has("-m")) return transformed(run.input);
  const code = options.valuesOf(flags);
  if (code.length === 0) return runFileOrInput(run, "script", operands[0]);
  const files = texts(operands).map((file) => run.scope.contentOf(file));
  const input = joined([run.input, ...files]);
  return runCode({ ...run, input }, "script", joined(code, "\n"));
}

function runFileOrInput(run: Invocation, language: Language, file: Data | undefined): Data {
  const isInput = file === undefined || file.text === "-";
  for (const path of isInput ? run.input.sources : [file.text]) run.scope.runFile(language, path);
  if (!isInput) run.scope.runOutput(language, file);
  if (!isInput) return transformed(run.input);
  return runCode({ ...run, input: NO_DATA }, language, run.input);
}

/** What a substitution put into the code's text is data that the code holds. */
function runCode({ input, scope }: Invocation, language: Language, code: Data): Data {
  scope.runOutput(language, code);
  const files = code.sources.filter((source) => !source.startsWith("$"));
  scope.variables.set("_", { text: "$_", sources: files });
  return scope.nested(() => scope.readers.code(language, code.text, scope, input));
}
