// A tool's marks are its server's own word.
import { fieldsOf, type Json } from "../json.js";

export function isMarkedReadOnly({ annotations }: Json): boolean {
  return fieldsOf(annotations).readOnlyHint === true;
}

export function isMarkedDestructive({ annotations }: Json): boolean {
  return fieldsOf(annotations).destructiveHint === true;
}

/** A name that is listed twice is read-only only if both definitions say so. */
export function namesReadOnlyTool(tools: readonly Json[], name: string): boolean {
  const named = tools.filter((tool) => tool.name === name);
  return named.length > 0 && named.every(isMarkedReadOnly);
}
