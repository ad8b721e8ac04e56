import { forEachChild, type ParsedScript, type SyntaxNode, type Word, type WordPart } from "unbash";
import { type Data, joined, literal, transformed } from "../effect.js";
import type { Scope } from "../scope.js";

/** Reads the script of a substitution, and returns what it prints. */
export type Substitute = (script: ParsedScript | undefined) => Data;

/** Stands where a substitution's output can't be known. */
const UNKNOWN_OUTPUT = "$_";

/** The arguments that a word becomes, after braces and the splitting of a bare expansion. */
export function expandWord(word: Word, scope: Scope, substitute: Substitute): Data[] {
  const { parts } = word;
  if (parts === undefined) return [literal(word.value)];
  const value = joinParts(parts, scope, substitute);
  const splits =
    parts.length === 1 && /^(?:Simple|Parameter|Command)Exp/.test(parts[0]?.type ?? "");
  const hasBraces = parts.some(({ type }) => type === "BraceExpansion");
  const pieces = splits ? value.text.trim().split(/\s+/) : [value.text];
  return (hasBraces ? expandBraces(value.text, scope) : pieces).map((text) =>
    scope.spend({ text, sources: value.sources }),
  );
}

export function joinParts(parts: readonly WordPart[], scope: Scope, substitute: Substitute): Data {
  const values = parts.map((part) => scope.spend(expandPart(part, scope, substitute)));
  return joined(values, "");
}

function expandPart(part: WordPart, scope: Scope, substitute: Substitute): Data {
  switch (part.type) {
    case "Literal":
    case "SingleQuoted":
    case "AnsiCQuoted":
      return literal(part.value);
    case "DoubleQuoted":
    case "LocaleString":
      return joinParts(part.parts, scope, substitute);
    case "SimpleExpansion":
      return variable(part.text.slice(1), scope);
    case "ParameterExpansion": {
      const value = variable(part.parameter, scope);
      if (part.operation?.type !== "Default") {
        return joined([value, substitutionsIn(part, substitute)]);
      }
      const fallback = joined(expandWord(part.operation.operand, scope, substitute));
      const isKnown = scope.variables.has(part.parameter) || part.parameter === "HOME";
      return isKnown ? value : joined([transformed(value), fallback]);
    }
    case "CommandExpansion":
    case "ProcessSubstitution": {
      const { text, sources } = substitute(part.script);
      return { text: text.trimEnd() || UNKNOWN_OUTPUT, sources };
    }
    default:
      return { text: part.text, sources: substitutionsIn(part, substitute).sources };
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
function substitutionsIn(node: SyntaxNode, substitute: Substitute): Data {
  const outputs: Data[] = [];
  forEachChild(node, (child) => {
    outputs.push(child.type === "Script" ? substitute(child) : substitutionsIn(child, substitute));
  });
  return transformed(joined(outputs));
}

function expandBraces(text: string, scope: Scope): string[] {
  scope.spend(literal(text));
  const list = [...text.matchAll(/\{([^{}]*)\}/g)].find(([, inner]) => inner?.includes(","));
  if (list === undefined) return [text];
  const [before, after] = [text.slice(0, list.index), text.slice(list.index + list[0].length)];
  return (list[1] ?? "").split(",").flatMap((item) => expandBraces(before + item + after, scope));
}
