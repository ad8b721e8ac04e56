import type { Json } from "../../../protocols/json.js";
import { isObject } from "../../../text/json.js";

/** References can multiply without end, so one walk of a schema may read only so much. */
export const MOST_VISITS = 2000;
const MOST_CHARACTERS = 32e6;
const LONGEST_CHAIN = 100;
const MOST_BRANCHES = 12;

type Forms = [Json, ...Json[]];

/**
 * The forms that a part of a schema allows, one for each branch of a choice. Past the limits, any
 * part allows anything. `copies` is how often its value will stand in the arguments.
 */
export type FormsOf = (schema: unknown, copies?: number) => Forms;

/** Starts a walk of `root`. Only local references count. */
export function schemaWalk(root: unknown): FormsOf {
  let visits = 0;
  let room = MOST_CHARACTERS;

  function affords(part: Json, copies: number): boolean {
    if (room >= 0) room -= copies * JSON.stringify(part).length;
    return room >= 0;
  }

  function formsOf(schema: unknown, copies: number = 1, links: number = 0): Forms {
    if (!isObject(schema) || links > LONGEST_CHAIN) return [{}];
    if (++visits > MOST_VISITS || !affords(schema, copies)) return [{}];
    const within = (part: unknown): Forms => formsOf(part, copies, links + 1);
    const { $ref, anyOf, oneOf, allOf, ...own } = schema;
    const parts = [referred(root, $ref), allOf].flat().filter(isObject).map(within);
    const branches = [anyOf, oneOf].flat().filter((it) => isObject(it) && it.type !== "null");
    if (branches.length > 0) parts.push(branches.flatMap(within) as Forms);
    const several = branches.length > 0 || allOf !== undefined;
    return parts.reduce(combined, [several ? { ...own, several } : own]);
  }

  function combined(forms: Forms, part: Forms): Forms {
    const all: Json[] = [];
    for (const form of forms) {
      for (const base of part.slice(0, MOST_BRANCHES - all.length)) {
        all.push(affords(form, 1) && affords(base, 1) ? merged(base, form) : form);
      }
    }
    return all as Forms;
  }

  return formsOf;
}

function referred(root: unknown, $ref: unknown): unknown {
  if (typeof $ref !== "string" || !$ref.startsWith("#")) return undefined;
  const keys = $ref.split("/").map((key) => key.replaceAll("~1", "/").replaceAll("~0", "~"));
  return keys.slice(1).reduce((at, key) => (isObject(at) ? at[key] : undefined), root);
}

function merged(base: Json, own: Json): Json {
  const both = { ...base, ...own };
  if (base.required && own.required) both.required = [base.required, own.required].flat();
  if (isObject(base.properties) && isObject(own.properties)) {
    both.properties = { ...base.properties, ...own.properties };
  }
  return both;
}
