import { hostOf, mailAddressesIn } from "../../hosts.js";
import { ENVIRONMENT } from "../../paths/catalogue.js";
import { type Data, download, joined, NO_DATA } from "../effect.js";
import { PARSING } from "../work.js";
import type { Invocation, Programs } from "./invocation.js";

const SWITCH = /^-(?:force|recurse|append|raw|nonewline|usebasicparsing|passthru|confirm.*)$/i;

/** PowerShell's commands, and those of their aliases that no Unix program has taken. */
export const CMDLETS: Programs = {
  "get-content gc": (run) => run.scope.read(parameters(run).path),
  "get-childitem gci get-item": (run) => {
    const { path } = parameters(run);
    return /^env:/i.test(path) ? run.scope.read(ENVIRONMENT) : { text: path, sources: [] };
  },
  "set-content add-content out-file new-item clear-content tee-object sc ac ni": (run) => {
    const { path, second, named } = parameters(run);
    const name = named("name").text;
    const file = name === "" ? path : `${path || "."}/${name}`;
    run.scope.change("write", file, joined([run.input, second, named("value", "inputobject")]));
    return NO_DATA;
  },
  "remove-item ri": (run) => {
    const paths = parameters(run).path || run.input.text;
    run.scope.meter.spend(paths.length * PARSING);
    for (const path of paths.split(",")) {
      run.scope.change("delete", path, NO_DATA, true);
    }
    return NO_DATA;
  },
  "copy-item cpi compress-archive move-item mi rename-item": (run) => {
    const { path, second, named } = parameters(run);
    const to = named("destination", "destinationpath", "newname").text || second.text;
    run.scope[run.name.startsWith("c") ? "copy" : "move"](path, to);
    return NO_DATA;
  },
  "invoke-webrequest invoke-restmethod iwr irm": (run) => {
    const { first, named } = parameters(run);
    const url = named("uri").text === "" ? first : named("uri");
    const body = joined([
      run.input,
      named("body", "form"),
      run.scope.contentOf(named("infile").text),
    ]);
    const form = body.text === "" && body.sources.length === 0 ? "request" : "payload";
    run.scope.send(form, [hostOf(url.text)], joined([url, body]), named("headers"));
    const answer = download([hostOf(url.text)]);
    run.scope.change("write", named("outfile").text, answer);
    return answer;
  },
  "send-mailmessage": (run) => {
    const { named } = parameters(run);
    const data = joined([joined(run.args), run.scope.contentOf(named("attachments").text)]);
    run.scope.send("payload", mailAddressesIn(named("to").text), data);
    return NO_DATA;
  },
  "write-output": ({ args }) => joined(args),
  "invoke-expression iex": ({ args, input, scope }) => {
    const code = joined([...args, input]);
    scope.runOutput("shell", { ...code, text: code.text || "$_" });
    return scope.nested(() => scope.readers.code("shell", code.text, scope));
  },
};

interface Parameters {
  path: string;
  first: Data;
  /** The positional value after the path. */
  second: Data;
  named(...names: string[]): Data;
}

function parameters({ args }: Invocation): Parameters {
  const positional: Data[] = [];
  const byName = new Map<string, Data>();
  for (let at = 0; at < args.length; at++) {
    const arg = args[at] ?? NO_DATA;
    if (!arg.text.startsWith("-")) positional.push(arg);
    else if (!SWITCH.test(arg.text)) byName.set(arg.text.slice(1).toLowerCase(), args[++at] ?? arg);
  }
  const named = (...names: string[]): Data =>
    joined(names.flatMap((name) => byName.get(name) ?? []));
  const path = named("path", "literalpath", "filepath").text;
  const [first = NO_DATA, next = NO_DATA] = positional;
  return { path: path || first.text, first, second: path === "" ? next : first, named };
}
