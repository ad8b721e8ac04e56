import { quote } from "../text/printable.js";
import { InputError } from "./input-error.js";
import { hintFor } from "./nearest.js";
import type { KeyPath, Source } from "./validate.js";

const PLACEHOLDER = /\{\{\s*([\w.-]+)\s*\}\}/g;
const FROM_ENVIRONMENT = "env.";

export function placeholdersIn(text: string): string[] {
  return [...text.matchAll(PLACEHOLDER)].map(([, name = ""]) => name);
}

/** The environment variable that a placeholder such as `env.API_KEY` names. */
export function variableOf(placeholder: string): string | undefined {
  return placeholder.startsWith(FROM_ENVIRONMENT)
    ? placeholder.slice(FROM_ENVIRONMENT.length)
    : undefined;
}

/** Fills `{{env.NAME}}`, and asks `other` for the rest. One pass: a filled value stays text. */
export function fillPlaceholders(text: string, other: (name: string) => string = String): string {
  return text.replace(PLACEHOLDER, (_, name: string) => {
    const variable = variableOf(name);
    return variable === undefined ? other(name) : valueOfVariable(variable);
  });
}

/** `process.env` inherits names such as `constructor`, which are no variables. */
function valueOfVariable(variable: string): string {
  return Object.hasOwn(process.env, variable) ? (process.env[variable] ?? "") : "";
}

/** Each plain value, with its path. */
function* leavesOf(value: unknown, path: KeyPath = []): Generator<[unknown, KeyPath]> {
  if (typeof value !== "object" || value === null) yield [value, path];
  else {
    for (const [key, inner] of Object.entries(value)) {
      yield* leavesOf(inner, [...path, Array.isArray(value) ? Number(key) : key]);
    }
  }
}

/** YAML reads a bare `{{name}}` as a map inside a map. */
export function checkQuoting(source: Source, example: string): void {
  for (const [value, path] of leavesOf(source.value)) {
    if (value !== null || !/^\{ .* \}$/.test(String(path.at(-1)))) continue;
    throw new InputError("A placeholder at the start of a value needs quotes.", {
      at: source.locate(path.slice(0, -1)),
      hint: `Write it as "{{${example}}}".`,
    });
  }
}

/** The placeholders in a part of a file. Each must be `known`, or name a variable that is set. */
export function checkPlaceholders(
  part: unknown,
  known: readonly string[],
  source: Source,
): string[] {
  return [...leavesOf(part)].flatMap(([value, path]) => {
    const names = typeof value === "string" ? placeholdersIn(value) : [];
    for (const name of names) {
      const variable = variableOf(name);
      if (variable === undefined && !known.includes(name)) {
        const hint = hintFor(name, [...known, "env.NAME"]);
        throw new InputError(`Unknown placeholder ${quote(name)}.`, {
          at: source.locate(path),
          hint,
        });
      }
      if (variable !== undefined && valueOfVariable(variable) === "") {
        const at = source.locate(path);
        throw new InputError(`The environment variable ${quote(variable)} is not set.`, { at });
      }
    }
    return names;
  });
}
