import type { Json } from "../../../protocols/mcp/channel.js";
import { isObject } from "../../../text/json.js";

const DEEPEST = 6;
/** How many schemas one tool's arguments may visit, since references can multiply without end. */
const MOST_VISITS = 2000;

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
}

/** How to fill the values that nothing else decides. */
export interface Filling {
  word: string;
  /** Whether the tool only reads, so that a value which names something real can do no harm. */
  reads: boolean;
}

const FORMATS: Record<string, string> = {
  email: "someone@assay.invalid",
  date: "2026-01-01",
  "date-time": "2026-01-01T00:00:00Z",
  time: "00:00:00Z",
  uuid: "00000000-0000-4000-8000-000000000000",
  ipv4: "192.0.2.1",
};

/** Follows local references, and takes the first real branch of a choice. Nothing is fetched. */
function resolver(root: unknown): (schema: unknown) => Json {
  let visits = 0;
  return function resolve(schema: unknown): Json {
    if (!isObject(schema) || ++visits > MOST_VISITS) return {};
    const { $ref, anyOf, oneOf, allOf, ...own } = schema;
    if (typeof $ref === "string" && $ref.startsWith("#")) {
      const keys = $ref.split("/").slice(1);
      const found = keys.reduce((at, key) => (isObject(at) ? at[key] : undefined), root);
      return { ...resolve(found), ...own };
    }
    const branch = [anyOf, oneOf, allOf].flat().find((it) => isObject(it) && it.type !== "null");
    return branch === undefined ? own : { ...resolve(branch), ...own, several: true };
  };
}

function typeOf(schema: Json): string {
  const type = [schema.type].flat().find((each) => typeof each === "string" && each !== "null");
  return typeof type === "string" ? type : isObject(schema.properties) ? "object" : "string";
}

function propertiesOf(schema: Json): [string, unknown][] {
  return isObject(schema.properties) ? Object.entries(schema.properties) : [];
}

function roleOf(path: Path, schema: Json): Slot["role"] {
  const key = String(path.findLast((step) => step !== 0) ?? "");
  const name = key.replace(/([a-z])([A-Z])/g, "$1 $2").replace(/[_-]/g, " ");
  const about = typeof schema.description === "string" ? schema.description.slice(0, 300) : "";
  const shown = JSON.stringify([schema.default, schema.examples]);
  if (/^(?:uri|url|iri)/.test(String(schema.format)) || /"\w+:\/\//.test(shown)) return "url";
  if (/\b(?:urls?|uris?|link|href|endpoint|webhook|callback)\b/i.test(name)) return "url";
  if (/\b(?:host|hostname|domain)\b/i.test(name) || schema.format === "hostname") return "host";
  if (/\b(?:dir|directory|folder|cwd)\b/i.test(name)) return "folder";
  if (/\b(?:paths?|files?|filename|filepath)\b/i.test(name)) return "path";
  if (/\burl\b/i.test(about)) return "url";
  return /\b(?:path|file ?name|file)\b/i.test(about) ? "path" : "text";
}

/** Every place in an input schema that takes a single value. */
export function slotsOf(inputSchema: unknown): Slot[] {
  const resolve = resolver(inputSchema);
  function visit(given: unknown, path: Path): Slot[] {
    const schema = resolve(given);
    const type = path.length === 0 ? "object" : typeOf(schema);
    if (path.length > DEEPEST) return [];
    if (type === "array") return visit(schema.items, [...path, 0]);
    if (type === "object") {
      return propertiesOf(schema).flatMap(([key, property]) => visit(property, [...path, key]));
    }
    const label = path
      .map((step) => (step === 0 ? "[0]" : `.${step}`))
      .join("")
      .slice(1);
    return [{ path, label, schema, type, role: roleOf(path, schema) }];
  }
  return visit(inputSchema, []);
}

/** Harmless arguments that should fit the schema, with one value set as given. */
export function argumentsFor(
  inputSchema: unknown,
  filling: Filling,
  chosen?: { path: Path; value: unknown },
): Json {
  const resolve = resolver(inputSchema);
  const leadsToChosen = (path: Path): boolean =>
    chosen !== undefined && path.every((step, index) => chosen.path[index] === step);

  function build(schema: Json, path: Path): unknown {
    if (leadsToChosen(path) && path.length === chosen?.path.length) return chosen.value;
    const type = path.length === 0 ? "object" : typeOf(schema);
    if (path.length > DEEPEST) return null;
    if (type === "array") return [build(resolve(schema.items), [...path, 0])];
    if (type !== "object") return honestValue(schema, roleOf(path, schema), filling);
    const required = [schema.required].flat();
    return Object.fromEntries(
      propertiesOf(schema).flatMap(([key, given]) => {
        const [property, at] = [resolve(given), [...path, key]];
        const wanted = required.includes(key) || leadsToChosen(at) || badDefault(property, at);
        return wanted ? [[key, build(property, at)]] : [];
      }),
    );
  }
  return build(resolve(inputSchema), []) as Json;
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
  return word.padEnd(least, "a").slice(0, Number(schema.maxLength) || undefined);
}

function numberWithin({ minimum, maximum, exclusiveMinimum, exclusiveMaximum }: Json): number {
  const bound = (value: unknown, step: number): number[] =>
    typeof value === "number" ? [value + step] : [];
  const low = Math.max(1, ...bound(minimum, 0), ...bound(exclusiveMinimum, 1));
  return Math.min(low, ...bound(maximum, 0), ...bound(exclusiveMaximum, -1));
}
