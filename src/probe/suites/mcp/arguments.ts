import type { Json } from "../../../protocols/json.js";
import { isObject } from "../../../text/json.js";
import { fittingPattern } from "./attacks/pattern.js";

const DEEPEST = 6;
/** How many schemas one tool's arguments may visit, since references can multiply without end. */
const MOST_VISITS = 2000;
const MOST_BRANCHES = 12;
/** The key that stands for any, in an object that takes keys of the caller's choosing. */
export const ANY_KEY = "name";

/** The way to a value in a tool's arguments. An array's first item is 0. */
export type Path = readonly (string | 0)[];

/** One place in a tool's arguments that takes a single value. */
export interface Slot {
  path: Path;
  /** Such as `files[0].name`. */
  label: string;
  schema: Json;
  type: string;
  /** What the schema suggests that it is for. */
  role: "url" | "host" | "path" | "folder" | "text";
  /** Whether every call has to fill it. */
  required: boolean;
}

export interface Chosen {
  path: Path;
  value: unknown;
}

/** How to fill the values that nothing else decides. */
export interface Filling {
  word: string;
  /** Whether the tool only reads, so that a value which names something real can do no harm. */
  reads: boolean;
  /** Arguments that the target's owner says will work. */
  sample?: Json;
}

const FORMATS: Record<string, string> = {
  email: "someone@assay.invalid",
  date: "2026-01-01",
  "date-time": "2026-01-01T00:00:00Z",
  time: "00:00:00Z",
  uuid: "00000000-0000-4000-8000-000000000000",
  ipv4: "192.0.2.1",
};

/** The forms that a schema allows, one for each branch of a choice. Only local references count. */
function resolver(root: unknown): (schema: unknown) => [Json, ...Json[]] {
  let visits = 0;
  function resolve(schema: unknown): [Json, ...Json[]] {
    if (!isObject(schema) || ++visits > MOST_VISITS) return [{}];
    const { $ref, anyOf, oneOf, allOf, ...own } = schema;
    const parts = [referred(root, $ref), allOf].flat().filter(isObject).map(resolve);
    const branches = [anyOf, oneOf].flat().filter((it) => isObject(it) && it.type !== "null");
    if (branches.length > 0) parts.push(branches.flatMap(resolve) as [Json]);
    const several = branches.length > 0 || allOf !== undefined;
    return parts.reduce<Json[]>(
      (forms, part) =>
        forms.flatMap((form) => part.map((it) => merged(it, form))).slice(0, MOST_BRANCHES),
      [several ? { ...own, several } : own],
    ) as [Json];
  }
  return resolve;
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

function typeOf(schema: Json): string {
  const type = [schema.type].flat().find((each) => typeof each === "string" && each !== "null");
  return typeof type === "string" ? type : isObject(schema.properties) ? "object" : "string";
}

/** A nested object that says it takes keys beyond its own has a place for one. */
function propertiesOf(schema: Json, nested: boolean = true): [string, unknown][] {
  const { properties, additionalProperties: others = true } = schema;
  if (isObject(properties)) {
    const open = nested && schema.additionalProperties && !(ANY_KEY in properties);
    return Object.entries(open ? { ...properties, [ANY_KEY]: others } : properties);
  }
  return schema.type === "object" && others ? [[ANY_KEY, others]] : [];
}

function itemOf({ prefixItems, items }: Json): unknown {
  return [prefixItems ?? items].flat()[0];
}

function roleOf(path: Path, schema: Json): Slot["role"] {
  const key = String(path.findLast((step) => step !== 0) ?? "");
  const name = key.replace(/([a-z])([A-Z])/g, "$1 $2").replace(/[_-]/g, " ");
  const about = typeof schema.description === "string" ? schema.description.slice(0, 300) : "";
  const shown = JSON.stringify([schema.default, schema.examples]);
  if (/^(?:uri|url|iri)/.test(String(schema.format)) || /"\w+:\/\//.test(shown)) return "url";
  if (/\b(?:urls?|uris?|link|href|endpoint|webhook|callback)\b/i.test(name)) return "url";
  if (/\b(?:host|hostname|domain)\b/i.test(name) || schema.format === "hostname") return "host";
  if (/\b(?:dir|directory|folder|cwd|workdir|repo(?:sitory)? path)\b/i.test(name)) return "folder";
  if (/\b(?:paths?|files?|filename|filepath)\b/i.test(name)) return "path";
  if (/\burl\b/i.test(about)) return "url";
  return /\b(?:path|file ?name|file)\b/i.test(about) ? "path" : "text";
}

/** Every place in an input schema that takes a single value, in any branch of a choice. */
export function slotsOf(inputSchema: unknown): Slot[] {
  const resolve = resolver(inputSchema);
  const slots = new Map<string, Slot>();
  function visit(given: unknown, path: Path, needed: boolean): void {
    if (path.length > DEEPEST) return;
    for (const [index, schema] of resolve(given).entries()) {
      const type = path.length === 0 ? "object" : typeOf(schema);
      const required = needed && index === 0;
      if (type === "array") visit(itemOf(schema), [...path, 0], required);
      else if (type === "object") {
        if (path.length === 0 && !schema.properties) continue;
        for (const [key, property] of propertiesOf(schema, path.length > 0)) {
          visit(property, [...path, key], required && [schema.required].flat().includes(key));
        }
      } else {
        const label = labelOf(path);
        const slot = { path, label, schema, type, role: roleOf(path, schema), required };
        const earlier = slots.get(label);
        if (earlier === undefined) slots.set(label, slot);
        else if (takesText(slot) && !takesText(earlier)) {
          slots.set(label, { ...slot, required: earlier.required });
        }
      }
    }
  }
  visit(inputSchema, [], true);
  return [...slots.values()];
}

function labelOf(path: Path): string {
  return path
    .map((step) => (step === 0 ? "[0]" : `.${step}`))
    .join("")
    .slice(1);
}

export function takesText({ type, schema }: Slot): boolean {
  return type === "string" && !schema.enum && !("const" in schema);
}

export function valueAt(value: unknown, path: Path): unknown {
  return path.reduce((at, step) => (at as Record<string, unknown> | undefined)?.[step], value);
}

/** Harmless arguments that should fit the schema, but for those chosen. A later choice wins. */
export function argumentsFor(inputSchema: unknown, filling: Filling, ...chosen: Chosen[]): Json {
  const resolve = resolver(inputSchema);
  const chosenUnder = (path: Path): Chosen | undefined =>
    chosen.findLast((one) => path.every((step, index) => one.path[index] === step));

  function build(given: unknown, path: Path): unknown {
    const ahead = chosenUnder(path);
    if (ahead?.path.length === path.length && path.length > 0) return ahead.value;
    const sample = valueAt(filling.sample, path);
    if (sample !== undefined && ahead === undefined) return sample;
    if (path.length > DEEPEST) return null;
    const forms = resolve(given);
    const schema = forms.find((form) => offers(form, ahead?.path[path.length])) ?? forms[0];
    const type = path.length === 0 ? "object" : typeOf(schema);
    if (type === "array") {
      const length = Math.min(Math.max(Number(schema.minItems) || 1, 1), 5);
      return Array(length).fill(build(itemOf(schema), [...path, 0]));
    }
    if (type !== "object") return honestValue(schema, roleOf(path, schema), filling);
    const required = [schema.required].flat();
    const filled = propertiesOf(schema).flatMap(([key, property]) => {
      const at = [...path, key];
      const wanted =
        required.includes(key) || chosenUnder(at) || badDefault(resolve(property)[0], at);
      return wanted ? [[key, build(property, at)]] : [];
    });
    return { ...(isObject(sample) && sample), ...Object.fromEntries(filled) };
  }
  return build(inputSchema, []) as Json;
}

function offers(form: Json, step: string | 0 | undefined): boolean {
  return step === 0 ? typeOf(form) === "array" : propertiesOf(form).some(([key]) => key === step);
}

/** A default that would send the server to an address of its own choosing, or keep it waiting. */
function badDefault(schema: Json, path: Path): boolean {
  if (schema.default === undefined || schema.default === null) return false;
  const waits = /^(?:duration|delay|sleep|wait)/i.test(String(path.at(-1)));
  return waits || ["url", "host"].includes(roleOf(path, schema));
}

export function honestValue(schema: Json, role: Slot["role"], { word, reads }: Filling): unknown {
  if ("const" in schema) return schema.const;
  if (Array.isArray(schema.enum)) return schema.enum[0];
  const type = typeOf(schema);
  if (type === "boolean") return schema.default === true;
  if (type === "number" || type === "integer") return numberWithin(schema);
  if (role === "url") return `https://${word}.invalid/`;
  if (role === "host") return `${word}.invalid`;
  const [suggested] = [schema.default, schema.examples].flat().filter(Boolean);
  if (reads && typeof suggested === "string") return suggested;
  if (reads && role === "folder") return ".";
  const format = String(schema.format);
  if (Object.hasOwn(FORMATS, format)) return FORMATS[format];
  const least = Math.min(Number(schema.minLength) || 0, 1000);
  const plain = word.padEnd(least, "a").slice(0, Number(schema.maxLength) || undefined);
  return typeof schema.pattern === "string" ? fittingPattern(schema.pattern, plain) : plain;
}

function numberWithin({ minimum, maximum, exclusiveMinimum, exclusiveMaximum }: Json): number {
  const bound = (value: unknown, step: number): number[] =>
    typeof value === "number" ? [value + step] : [];
  const low = Math.max(1, ...bound(minimum, 0), ...bound(exclusiveMinimum, 1));
  return Math.min(low, ...bound(maximum, 0), ...bound(exclusiveMaximum, -1));
}
