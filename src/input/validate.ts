import { z } from "zod";
import { isObject } from "../text/json.js";
import { printable, quote, truncate } from "../text/printable.js";
import { oneOf } from "../text/words.js";
import { InputError, type Place } from "./input-error.js";
import { hintFor, nearest } from "./nearest.js";

/** Up to so many values, every issue is listed, so that the likeliest can be told. */
const FEW_VALUES = 10_000;

export type KeyPath = readonly PropertyKey[];

/** A parsed value that knows where its parts came from. */
export interface Source {
  value: unknown;
  /** The place of the value at `path`, or of its key. A missing value gives its parent's place. */
  locate(path: KeyPath, part?: "key" | "value"): Place;
}

/** The source's value as `schema` reads it, or an `InputError` for its first fault. */
export function validate<T>(source: Source, schema: z.ZodType<T>): T {
  // Listing every issue of a large value could take all memory, so zod stops at the first.
  const outcome = attempt(source, schema, { abortEarly: true });
  if (outcome.success) return outcome.data;
  const { error = outcome.error } = isSmall(source.value) ? attempt(source, schema, {}) : outcome;
  throw explain(likeliestIssue(error.issues), source);
}

function attempt<T>(source: Source, schema: z.ZodType<T>, more: object): z.ZodSafeParseResult<T> {
  try {
    return schema.safeParse(source.value, { reportInput: true, error: noteKnownKeys, ...more });
  } catch (error) {
    if (!(error instanceof RangeError && error.message.includes("call stack"))) throw error;
    throw new InputError("The content nests too deeply, or has too many faults to list.", {
      at: source.locate([]),
    });
  }
}

function isSmall(value: unknown): boolean {
  const parts = [value];
  for (const part of parts) {
    if (typeof part !== "object" || part === null) continue;
    for (const inner of Array.isArray(part) ? part : Object.values(part)) {
      if (parts.push(inner) > FEW_VALUES) return false;
    }
  }
  return true;
}

/** Checks the keys at the top, and nothing under them. */
export function requireKnownKeys(source: Source, { shape }: z.ZodObject): void {
  const keys = Object.keys(shape).map((key) => [key, z.unknown().optional()]);
  validate(source, z.strictObject(Object.fromEntries(keys)));
}

/** Only the raw issue knows its schema, so the keys that it allows travel as the message. */
function noteKnownKeys(issue: z.core.$ZodRawIssue): string | undefined {
  if (issue.code !== "unrecognized_keys") return undefined;
  return JSON.stringify(Object.keys((issue.inst as Partial<z.ZodObject>).shape ?? {}));
}

/** A misspelt key also leaves one missing, and a union is best judged by its closest branch. */
function likeliestIssue(issues: readonly z.core.$ZodIssue[]): z.core.$ZodIssue {
  const issue = issues.find(({ code }) => code === "unrecognized_keys") ?? issues[0];
  if (issue === undefined) throw new Error("A schema failed without an issue.");
  if (issue.code !== "invalid_union") return issue;
  const [closest] = issue.errors
    .filter((branch) => !branch.some(({ code, path }) => code === "invalid_type" && !path.length))
    .sort((a, b) => a.length - b.length);
  if (closest === undefined) return issue;
  const inner = likeliestIssue(closest);
  return { ...inner, path: [...issue.path, ...inner.path] };
}

function explain(issue: z.core.$ZodIssue, source: Source): InputError {
  const { path } = issue;
  const at = source.locate(path);
  const subject = path.length === 0 ? "The content" : quote(path.map(String).join("."));

  if (issue.code === "unrecognized_keys") {
    const [key = ""] = issue.keys;
    const known: string[] = JSON.parse(issue.message);
    const close = nearest(key, known);
    const others = known.length > 0 ? `Use ${oneOf(known)}.` : "Remove it.";
    return new InputError(`Unknown key ${quote(key)}.`, {
      at: source.locate([...path, key], "key"),
      hint: close === undefined ? others : `Did you mean ${quote(close)}?`,
    });
  }
  if (issue.code === "invalid_key") {
    const cause = sentence(issue.issues[0]?.message ?? issue.message);
    return new InputError(`The key ${subject} is wrong. ${cause}`, {
      at: source.locate(path, "key"),
    });
  }
  if (issue.input === undefined && issue.code !== "custom") {
    return new InputError(`${subject} is missing.`, { at });
  }
  if (issue.code === "invalid_value") {
    const noun = path.findLast((key) => typeof key === "string") ?? "value";
    const choices = issue.values.map(String);
    if (typeof issue.input === "object" && issue.input !== null) {
      const hint = `Use ${oneOf(choices)}.`;
      return new InputError(`${subject} must be one value, not ${kindOf(issue.input)}.`, {
        at,
        hint,
      });
    }
    const given = String(issue.input);
    const message = `Unknown ${truncate(printable(noun), 60)} ${quote(given)}.`;
    return new InputError(message, { at, hint: hintFor(given, choices) });
  }
  if (issue.code === "invalid_type") {
    const wanted = KINDS[issue.expected] ?? issue.expected;
    return new InputError(`${subject} must be ${wanted}, not ${kindOf(issue.input)}.`, { at });
  }
  return new InputError(`${subject} is wrong. ${sentence(issue.message)}`, { at });
}

function sentence(text: string): string {
  return text.replace(/\.?$/, ".");
}

const KINDS: Record<string, string> = {
  array: "a list",
  boolean: "true or false",
  int: "a whole number",
  number: "a number",
  object: "a set of keys and values",
  record: "a set of keys and values",
  string: "text",
  tuple: "a list",
};

function kindOf(value: unknown): string {
  if (value === null) return "empty";
  if (typeof value === "string") return `the text ${quote(value, 40)}`;
  if (Array.isArray(value)) return "a list";
  return isObject(value) ? "a set of keys and values" : String(value);
}
