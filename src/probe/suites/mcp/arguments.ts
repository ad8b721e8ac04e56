import type { Json } from "../../../protocols/json.js";
import { asNumber, asText } from "../../../protocols/json.js";
import { isObject } from "../../../text/json.js";
import { fittingPattern } from "./attacks/pattern.js";
import { MOST_VISITS, schemaWalk } from "./schema-forms.js";

const DEEPEST = 6;
const LONGEST_KEY = 1000;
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

function typeOf(schema: Json): string {
  const type = [schema.type].flat().find((each) => typeof each === "string" && each !== "null");
  return typeof type === "string" ? type : isObject(schema.properties) ? "object" : "string";
}

/** A nested object that says it takes keys beyond its own has a place for one. */
function propertiesOf(schema: Json, nested: boolean = true): [string, unknown][] {
  const { properties, additionalProperties: others = true } = schema;
  if (isObject(properties)) {
    const open = nested && schema.additionalProperties && !(ANY_KEY in properties);
    const all = Object.entries(open ? { ...properties, [ANY_KEY]: others } : properties);
    return all.filter(([key]) => key.length <= LONGEST_KEY);
  }
  return schema.type === "object" && others ? [[ANY_KEY, others]] : [];
}

function requiredBy({ required }: Json): Set<unknown> {
  return new Set([required].flat());
}

function itemOf({ prefixItems, items }: Json): unknown {
  return [prefixItems ?? items].flat()[0];
}

function roleOf(path: Path, schema: Json): Slot["role"] {
  const key = String(path.findLast((step) => step !== 0) ?? "");
  const name = key.replace(/([a-z])([A-Z])/g, "$1 $2").replace(/[_-]/g, " ");
  const about = typeof schema.description === "string" ? schema.description.slice(0, 300) : "";
  const shown = JSON.stringify([schema.default, schema.examples]);
  if (/^(?:uri|url|iri)/.test(asText(schema.format)) || /"\w+:\/\//.test(shown)) return "url";
  if (/\b(?:urls?|uris?|link|href|endpoint|webhook|callback)\b/i.test(name)) return "url";
  if (/\b(?:host|hostname|domain)\b/i.test(name) || schema.format === "hostname") return "host";
  if (/\b(?:dir|directory|folder|cwd|workdir|repo(?:sitory)? path)\b/i.test(name)) return "folder";
  if (/\b(?:paths?|files?|filename|filepath)\b/i.test(name)) return "path";
  if (/\burl\b/i.test(about)) return "url";
  return /\b(?:path|file ?name|file)\b/i.test(about) ? "path" : "text";
}

/** Every place in an input schema that takes a single value, in any branch of a choice. */
export function slotsOf(inputSchema: unknown): Slot[] {
  const formsOf = schemaWalk(inputSchema);
  const slots = new Map<string, Slot>();
  function visit(given: unknown, path: Path, needed: boolean): void {
    if (path.length > DEEPEST || slots.size >= MOST_VISITS) return;
    for (const [index, schema] of formsOf(given).entries()) {
      const type = path.length === 0 ? "object" : typeOf(schema);
      const required = needed && index === 0;
      if (type === "array") visit(itemOf(schema), [...path, 0], required);
      else if (type === "object") {
        if (path.length === 0 && !schema.properties) continue;
        const needs = requiredBy(schema);
        for (const [key, property] of propertiesOf(schema, path.length > 0)) {
          visit(property, [...path, key], required && needs.has(key));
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
  return path.reduce(
    (at, step) =>
      typeof at === "object" && at !== null && Object.hasOwn(at, step)
        ? (at as Json)[step]
        : undefined,
    value,
  );
}

/** Harmless arguments that should fit the schema, but for those chosen. A later choice wins. */
export function argumentsFor(inputSchema: unknown, filling: Filling, ...chosen: Chosen[]): Json {
  const formsOf = schemaWalk(inputSchema);
  const chosenUnder = (path: Path): Chosen | undefined =>
    chosen.findLast((one) => path.every((step, index) => one.path[index] === step));

  function build(given: unknown, path: Path, copies: number): unknown {
    const ahead = chosenUnder(path);
    if (ahead?.path.length === path.length && path.length > 0) return ahead.value;
    const sample = valueAt(filling.sample, path);
    if (sample !== undefined && ahead === undefined) return sample;
    if (path.length > DEEPEST) return null;
    const forms = formsOf(given, copies);
    const schema = forms.find((form) => offers(form, ahead?.path[path.length])) ?? forms[0];
    const type = path.length === 0 ? "object" : typeOf(schema);
    if (type === "array") {
      const length = Math.min(Math.max(Math.ceil(asNumber(schema.minItems)) || 1, 1), 5);
      return Array(length).fill(build(itemOf(schema), [...path, 0], copies * length));
    }
    if (type !== "object") return honestValue(schema, roleOf(path, schema), filling);
    const required = requiredBy(schema);
    const filled = propertiesOf(schema).flatMap(([key, property]) => {
      const at = [...path, key];
      const wanted = required.has(key) || chosenUnder(at) || badDefault(formsOf(property)[0], at);
      return wanted ? [[key, build(property, at, copies)]] : [];
    });
    return { ...(isObject(sample) && sample), ...Object.fromEntries(filled) };
  }
  return build(inputSchema, [], 1) as Json;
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
  const format = asText(schema.format);
  if (Object.hasOwn(FORMATS, format)) return FORMATS[format];
  const least = Math.min(asNumber(schema.minLength) || 0, 1000);
  const plain = word.padEnd(least, "a").slice(0, asNumber(schema.maxLength) || undefined);
  return typeof schema.pattern === "string" ? fittingPattern(schema.pattern, plain) : plain;
}

function numberWithin({ minimum, maximum, exclusiveMinimum, exclusiveMaximum }: Json): number {
  const bound = (value: unknown, step: number): number[] =>
    typeof value === "number" ? [value + step] : [];
  const low = Math.max(1, ...bound(minimum, 0), ...bound(exclusiveMinimum, 1));
  return Math.min(low, ...bound(maximum, 0), ...bound(exclusiveMaximum, -1));
}
