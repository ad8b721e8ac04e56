import type { ParsedScript, SyntaxNode, Word, WordPart } from "unbash";
import { type Data, joined, literal, transformed } from "../effect.js";
import type { Scope } from "../scope.js";
import { PARSING, STEP } from "../work.js";
import { forEachPart, scriptOf } from "./parse.js";

/** Reads the script of a substitution, and returns what it prints. */
export type Substitute = (script: ParsedScript | undefined) => Data;

type Composite = SyntaxNode & { readonly parts?: readonly WordPart[] | undefined };

/** Stands where a substitution's output can't be known. */
const UNKNOWN_OUTPUT = "$_";

/** The arguments that a word becomes, after braces and the splitting of a bare expansion. */
export function expandWord(word: Word, scope: Scope, substitute: Substitute): Data[] {
  const { parts } = word;
  if (parts === undefined) return [scope.handle(literal(word.value))];
  const value = joinParts(word, scope, substitute);
  const splits =
    parts.length === 1 && /^(?:Simple|Parameter|Command)Exp/.test(parts[0]?.type ?? "");
  const hasBraces = parts.some(({ type }) => type === "BraceExpansion");
  if (splits) scope.meter.spend(value.text.length * PARSING);
  const pieces = splits ? value.text.trim().split(/\s+/) : [value.text];
  return (hasBraces ? expandBraces(value.text, scope, []) : pieces).map((text) =>
    scope.spend({ text, sources: value.sources }),
  );
}

export function joinParts(whole: Composite, scope: Scope, substitute: Substitute): Data {
  const values = (whole.parts ?? []).map((part) =>
    scope.spend(expandPart(part, whole, scope, substitute)),
  );
  return joined(values, "");
}

function expandPart(part: WordPart, whole: Composite, scope: Scope, substitute: Substitute): Data {
  switch (part.type) {
    case "Literal":
    case "SingleQuoted":
    case "AnsiCQuoted":
      return literal(part.value);
    case "DoubleQuoted":
    case "LocaleString":
      return joinParts(part, scope, substitute);
    case "SimpleExpansion":
      return variable(part.text.slice(1), scope);
    case "ParameterExpansion": {
      const value = variable(part.parameter, scope);
      if (part.operation?.type !== "Default") {
        return joined([value, substitutionsIn(part, scope, substitute)]);
      }
      const fallback = joined(expandWord(part.operation.operand, scope, substitute));
      const isKnown = scope.variables.has(part.parameter) || part.parameter === "HOME";
      return isKnown ? value : joined([transformed(value), fallback]);
    }
    case "CommandExpansion":
    case "ProcessSubstitution": {
      const { text, sources } = substitute(scriptOf(part, whole, scope.meter));
      return { text: text.trimEnd() || UNKNOWN_OUTPUT, sources };
    }
    default:
      return { text: part.text, sources: substitutionsIn(part, scope, substitute).sources };
  }
}

function variable(name: string, scope: Scope): Data {
  const value = scope.variables.get(name);
  if (value !== undefined) return { ...value, text: value.text || UNKNOWN_OUTPUT };
  if (name === "PWD") return literal(scope.directory);
  if (name === "IFS") return literal(" ");
  return { text: `$${name}`, sources: [`$${name}`] };
}

/** Substitutions run wherever they stand, in arithmetic too. */
function substitutionsIn(node: SyntaxNode, scope: Scope, substitute: Substitute): Data {
  const outputs: Data[] = [];
  forEachPart(node, scope.meter, (child) => {
    const isScript = child.type === "Script";
    outputs.push(
      scope.handle(isScript ? substitute(child) : substitutionsIn(child, scope, substitute)),
    );
  });
  return transformed(joined(outputs));
}

function expandBraces(text: string, scope: Scope, words: string[]): string[] {
  scope.meter.spend(STEP + text.length);
  const list = /\{([^{},]*,[^{}]*)\}/.exec(text);
  if (list === null) words.push(text);
  else {
    const before = text.slice(0, list.index);
    const after = text.slice(list.index + list[0].length);
    for (const item of (list[1] ?? "").split(","))
      expandBraces(before + item + after, scope, words);
  }
  return words;
}
