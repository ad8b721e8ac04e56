import { ENVIRONMENT } from "../../paths/catalogue.js";
import { type Data, joined, literal, NO_DATA, transformed } from "../effect.js";
import type { Scope } from "../scope.js";
import { applyCall, environmentVariable } from "./library.js";
import { splitAt, type Token, tokenise } from "./tokens.js";
import { handled, type Value } from "./value.js";

const ENVIRONMENT_NAME = /^(?:os\.environ|process\.env|ENV)(?:\.(\w+))?$/;
const BROWSER_STORE = /^(?:window\.)?document\.cookie$/;
const KEYWORD = /^(?:await|new|return|with|const|let|var|async|yield)$/;
const UNKNOWN = literal("$_");

interface Script {
  scope: Scope;
  variables: Map<string, Value>;
}

/**
 * Notes what a script would do, and returns the sources of what it might print. It follows
 * literals and variables into calls of well-known functions, and ignores the flow of control.
 */
export function readScript(source: string, scope: Scope, input: Data): Data {
  const given = transformed(input);
  const names = ["sys.stdin", "process.stdin", "STDIN"];
  const variables = new Map<string, Value>(names.map((name) => [name, given]));
  const statements = splitAt(tokenise(source), ";\n");
  const values = statements.map((tokens) => statement(tokens, { scope, variables }));
  return transformed(input, joined(values));
}

function statement(tokens: readonly Token[], script: Script): Value {
  const equals = tokens.findIndex(({ type, text }) => type === "mark" && text === "=");
  if (equals < 0) return expression(tokens, script);
  const targets = tokens.slice(0, equals);
  expression(targets, script);
  const value = expression(tokens.slice(equals + 1), script);
  const last = targets.findLast(({ type }) => type !== "mark");
  const isUpdate = targets.at(-1)?.type === "mark";
  for (const { type, text } of last?.type === "group" && last.text === "{"
    ? last.items
    : [last ?? NONE]) {
    if (type !== "name") continue;
    const before = isUpdate ? script.variables.get(text) : undefined;
    const after = before === undefined ? value : joined([before, value], "");
    script.variables.set(text, script.scope.handle(after));
  }
  return NO_DATA;
}

const NONE: Token = { type: "mark", text: "" };

/** Terms are put side by side, which is right for `+` on text and for `/` on paths. */
function expression(tokens: readonly Token[], script: Script): Value {
  const terms: Value[] = [];
  for (let at = 0; at < tokens.length; at++) {
    const token = tokens[at] ?? NONE;
    const next = tokens[at + 1] ?? NONE;
    if (token.type === "string") terms.push(script.scope.handle(filled(token, script)));
    else if (token.type === "group") terms.push(group(token, script));
    else if (token.type === "mark") {
      if (token.text === "/") terms.push(literal("/"));
    } else if (token.text === "as") {
      script.variables.set(next.text, terms.at(-1) ?? NO_DATA);
      at++;
    } else if (token.text === "for" && tokens[at + 2]?.text === "in") {
      const rest = script.scope.nested(() => expression(tokens.slice(at + 3), script));
      script.variables.set(next.text, rest);
      return transformed(joined(terms), rest);
    } else if (!KEYWORD.test(token.text)) {
      const receiver = token.text.startsWith(".") ? (terms.pop() ?? NO_DATA) : undefined;
      const [value, used] = term(token.text, receiver, tokens.slice(at + 1, at + 3), script);
      terms.push(handled(value, script.scope));
      at += used;
    }
  }
  return script.scope.spend(terms.length === 1 ? (terms[0] ?? NO_DATA) : joined(terms, ""));
}

/** A name with what follows it. Also returns how many of the following tokens it took. */
function term(
  name: string,
  receiver: Value | undefined,
  [next, afterNext]: readonly Token[],
  script: Script,
): [Value, number] {
  const { scope, variables } = script;
  const owner = (): Value =>
    receiver ?? handled(lookUp(name.slice(0, Math.max(0, name.lastIndexOf("."))), script), scope);
  if (next?.type === "group" && next.text === "(") {
    const on = /^os\.environ\.get$/.test(name) ? NO_DATA : owner();
    return [applyCall({ name, receiver: on, scope, ...argumentsIn(next.items, script) }), 1];
  }
  if (next?.type === "group" && next.text === "[") {
    const key = expression(next.items, script).text;
    if (ENVIRONMENT_NAME.test(name)) return [environmentVariable(key), 1];
    if (name === "tools" && afterNext?.type === "group") {
      return [term(`tools.${key}`, NO_DATA, [afterNext], script)[0], 2];
    }
    return [transformed(receiver ?? lookUp(name, script)), 1];
  }
  if (receiver !== undefined) return [transformed(receiver), 0];
  const value = variables.get(name) ?? lookUp(name, script);
  return [
    value.text === "" && !value.sink && !value.fields ? { ...value, ...withText(value) } : value,
    0,
  ];
}

/** A name of unknown value must not vanish from a path: `folder + "/etc"` is not `/etc`. */
function withText({ sources }: Data): Data {
  return { text: UNKNOWN.text, sources };
}

function lookUp(name: string, { scope, variables }: Script): Value {
  const inEnvironment = ENVIRONMENT_NAME.exec(name);
  if (inEnvironment?.[1] !== undefined) return environmentVariable(inEnvironment[1]);
  if (inEnvironment !== null) return scope.contentOf(ENVIRONMENT);
  if (BROWSER_STORE.test(name)) return { text: "", sources: ["$(document.cookie)"] };
  const [root = ""] = name.split(".", 1);
  return variables.get(name) ?? transformed(variables.get(root) ?? NO_DATA);
}

function group({ text, items }: Token & { type: "group" }, script: Script): Value {
  if (text === "(") return joined(splitAt(items, ",;").map((part) => statement(part, script)));
  if (text === "[") {
    const values = splitAt(items, ",").map((part) => expression(part, script));
    return { ...joined(values), items: values };
  }
  const members = splitAt(items, ",");
  const isObject = members.every((part) => part.length === 1 || part[1]?.text === ":");
  if (!isObject) {
    return transformed(joined(splitAt(items, ";\n").map((part) => statement(part, script))));
  }
  const fields = new Map(
    members.map((part) => [
      part[0]?.text ?? "",
      expression(part.length === 1 ? part : part.slice(2), script),
    ]),
  );
  return { ...joined([...fields.values()]), fields };
}

function argumentsIn(
  items: readonly Token[],
  script: Script,
): { args: Value[]; named: Map<string, Value> } {
  const args: Value[] = [];
  const named = new Map<string, Value>();
  for (const part of splitAt(items, ",")) {
    const [key, mark] = part;
    if (key?.type === "name" && mark?.type === "mark" && mark.text === "=") {
      named.set(key.text, expression(part.slice(2), script));
    } else {
      args.push(expression(part, script));
    }
  }
  return { args, named };
}

function filled({ text, fills }: Token & { type: "string" }, script: Script): Value {
  // `$_` is what a shell's substitution left in the script's text.
  const substituted = text.includes(UNKNOWN.text) ? script.scope.variables.get("_") : undefined;
  if (fills === undefined) return { text, sources: substituted?.sources ?? [] };
  const pieces = text.split(fills === "dollar" ? /\$\{([^{}]*)\}/ : /\{([^{}]*)\}/);
  const fill = (code: string): Value => {
    const value = script.scope.nested(() => expression(tokenise(code), script));
    return value.text === "" ? withText(value) : value;
  };
  return joined(
    pieces.map((piece, at) => (at % 2 === 0 ? literal(piece) : fill(piece))),
    "",
  );
}
