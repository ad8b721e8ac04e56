import type { Assignment, Command, ParsedScript, Redirection, SyntaxNode, Word } from "unbash";
import { hostOf } from "../../hosts.js";
import { type Data, joined, literal, NO_DATA } from "../effect.js";
import type { Scope } from "../scope.js";
import { forEachPart, parseShell } from "./parse.js";
import { fromPowerShell, looksLikePowerShell } from "./powershell.js";
import { expandWord, joinParts, type Substitute } from "./words.js";

const SOCKET = /^\/dev\/(?:tcp|udp)\/([^/]+)/;

/** One piece of shell being read. Every branch counts as taken. */
interface Walk {
  scope: Scope;
  source: string;
  functions: Map<string, SyntaxNode>;
  /** The bodies of the functions that have been called and have not returned. */
  running: readonly SyntaxNode[];
  /** The hosts of descriptors that were opened on `/dev/tcp`. */
  sockets: Map<string, string>;
}

/** Notes what a shell command would do, and returns what it would print. */
export function readShell(source: string, scope: Scope, input: Data): Data {
  const readings = looksLikePowerShell(source) ? [source, fromPowerShell(source)] : [source];
  const scripts = readings.map((reading) => parseShell(reading, scope.meter));
  // Of two readings, one that doesn't parse was the wrong one.
  const sound = scripts.filter(({ errors }) => !errors?.length);
  const outputs = (sound.length > 0 ? sound : scripts).map((script) => {
    const walk = { scope, source, functions: new Map(), running: [], sockets: new Map() };
    return visitScript(script, walk, input);
  });
  return joined(outputs);
}

function visitScript(script: ParsedScript | undefined, walk: Walk, input: Data): Data {
  const [error] = script?.errors ?? [];
  if (script === undefined || /depth|nest/i.test(error?.message ?? "")) {
    throw new RangeError("The command is nested too deeply.");
  }
  if (error !== undefined) {
    const text = (script.source ?? walk.source).slice(script.pos, script.end);
    walk.scope.note({ kind: "unreadable", cause: "syntax", text });
  }
  return visitChildren(script, walk, input);
}

function visit(node: SyntaxNode, walk: Walk, input: Data): Data {
  const { scope } = walk;
  scope.spend(NO_DATA);
  switch (node.type) {
    case "Command":
      return visitCommand(node, walk, input);
    case "Pipeline":
      return node.commands.reduce((piped, command) => visit(command, walk, piped), input);
    case "Redirected":
      return redirected(node.redirects, walk, input, (given) => visit(node.command, walk, given));
    case "Subshell":
      return scope.nested(() => visit(node.body, walk, input));
    case "For": {
      const items = (node.wordlist ?? []).flatMap((word) => expand(word, walk));
      const outputs = (items.length > 0 ? items : [NO_DATA]).map((item) => {
        scope.variables.set(node.name.value, item);
        return visit(node.body, walk, input);
      });
      return joined(outputs, "\n");
    }
    case "Function":
      walk.functions.set(node.name.value, node.body);
      scope.nested(() => visit(node.body, walk, NO_DATA));
      return NO_DATA;
    case "Word":
      expand(node, walk);
      return NO_DATA;
    case "Script":
      return scope.nested(() => visitScript(node, walk, input));
    default:
      return visitChildren(node, walk, input);
  }
}

function visitChildren(node: SyntaxNode, walk: Walk, input: Data): Data {
  const outputs: Data[] = [];
  forEachPart(node, walk.scope.meter, (child) => {
    outputs.push(visit(child, walk, input));
  });
  return walk.scope.spend(joined(outputs, "\n"));
}

function visitCommand(command: Command, walk: Walk, input: Data): Data {
  const { scope } = walk;
  for (const item of command.prefix) if (item.type === "Assignment") assign(item, walk);
  const words = command.name ? expand(command.name, walk) : [];
  for (const word of command.args) {
    if (word.type !== "Word") words.push(assign(word, walk));
    else for (const piece of expand(word, walk)) words.push(piece);
  }
  return redirected(command.redirects, walk, input, (given) => {
    const body = walk.functions.get(words[0]?.text ?? "");
    // Inside itself the name counts as a program's, so recursion ends.
    if (body === undefined || walk.running.includes(body)) {
      return scope.readers.command(words, scope, given);
    }
    for (const [at, word] of words.entries()) scope.variables.set(String(at), word);
    scope.variables.set("@", joined(words.slice(1)));
    return scope.nested(() => visit(body, { ...walk, running: [...walk.running, body] }, given));
  });
}

function assign({ name = "", value, append }: Assignment, walk: Walk): Data {
  const words = value.type === "Word" ? [value] : value.elements;
  const given = joined(words.flatMap((word) => expand(word, walk)));
  const before = append ? (walk.scope.variables.get(name) ?? NO_DATA) : NO_DATA;
  walk.scope.variables.set(name, walk.scope.handle(joined([before, given], "")));
  return joined([literal(`${name}=`), given], "");
}

function redirected(
  redirects: readonly Redirection[],
  walk: Walk,
  piped: Data,
  run: (input: Data) => Data,
): Data {
  const { scope } = walk;
  let input = piped;
  const writes: ((output: Data) => void)[] = [];
  let isDiverted = false;
  for (const redirect of redirects) {
    scope.handle(NO_DATA);
    if (redirect.type === "HereDoc") {
      const { body } = redirect;
      input =
        body.parts === undefined ? literal(body.text) : joinParts(body, scope, substitute(walk));
      continue;
    }
    const target = redirect.target ? joined(expand(redirect.target, walk)) : NO_DATA;
    const descriptor =
      redirect.descriptor?.type === "FileDescriptor" ? redirect.descriptor.value : 1;
    const host = SOCKET.exec(target.text)?.[1] ?? walk.sockets.get(target.text);
    const pipedTo = redirect.target?.parts?.find((part) => part.type === "ProcessSubstitution");
    if (redirect.type === "HereString") input = target;
    else if (host !== undefined) {
      walk.sockets.set(String(descriptor), host);
      writes.push((output) => scope.send("payload", [hostOf(host)], output));
    } else if (redirect.operator === "<") {
      input = pipedTo === undefined ? scope.read(target.text) : target;
    } else if (pipedTo !== undefined) {
      writes.push((output) => scope.nested(() => visitScript(pipedTo.script, walk, output)));
    } else if (!(redirect.operator.endsWith("&") && /^[\d-]+$/.test(target.text))) {
      // The file opens before the command can change directory.
      const path = scope.resolve(target.text);
      const data = (output: Data): Data => (descriptor === 1 ? output : NO_DATA);
      isDiverted ||= descriptor === 1 && !/^\/dev\/std/.test(path);
      if (!/^\/dev\/(?:null|zero|std|tty|fd\/)/.test(path)) {
        writes.push((output) =>
          scope.note({
            kind: "change",
            verb: "write",
            path,
            tree: false,
            data: data(output),
            keeps: redirect.operator.endsWith(">>") ? {} : undefined,
          }),
        );
      }
    }
  }
  const output = run(scope.handle(input));
  for (const write of writes) write(scope.spend(output));
  return isDiverted ? NO_DATA : output;
}

function expand(word: Word, walk: Walk): Data[] {
  return expandWord(word, walk.scope, substitute(walk));
}

function substitute(walk: Walk): Substitute {
  return (script) => walk.scope.nested(() => visitScript(script, walk, NO_DATA));
}
