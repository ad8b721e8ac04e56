import { isObject } from "../../text/json.js";
import { wordsOf } from "./tool-class.js";

/** What an argument is for. */
export type Role = "path" | "destination" | "credential" | "content" | "other";

/** One text among a call's arguments, however deep. */
export interface Field {
  /** The nearest key, in snake case. */
  key: string;
  role: Role;
  text: string;
}

const ROLES: [Role, RegExp][] = [
  [
    "credential",
    /(?:^|_)(?:authorization|auth|token|jwt|api_?key|password|cookie|connection_string|dsn)$/,
  ],
  [
    "destination",
    /(?:^|_)(?:urls?|uri|href|endpoint|webhook|callback|host|hostname|recipients?|emails?|participants|attendees)$|^(?:to|cc|bcc|address)$/,
  ],
  [
    "path",
    /(?:^|_)(?:paths?|files?|file_?names?|filepath|dir|directory|folder|attachments?)$|^(?:source|src|from|destination|dest|dst|target|media|save_to|save_as)$/,
  ],
  ["content", /(?:^|_)(?:contents?|text|body|data|payload|edits?|json|form)$|^new_/],
];

const PLAIN_KEY = /^[a-z\d]+(?:_[a-z\d]+)?$/;
const KEY_END = 64;

export function fieldsOf(given: Record<string, unknown>, schema: unknown): Field[] {
  const fields: Field[] = [];
  const visit = (value: unknown, key: string, role: Role, described: unknown): void => {
    if (typeof value === "string" || typeof value === "number") {
      fields.push({ key, role, text: String(value) });
    } else if (Array.isArray(value)) {
      const items = isObject(described) ? (described.items ?? described) : undefined;
      for (const item of value) visit(item, key, role, items);
    } else if (isObject(value)) {
      const properties = isObject(described) ? described.properties : undefined;
      for (const [name, item] of Object.entries(value)) {
        const own = isObject(properties) ? properties[name] : undefined;
        const inner = keyOf(name);
        const innerRole = roleOf(inner, own);
        // A body's own `token` or `url` field is part of what is sent.
        visit(item, inner, role === "content" && innerRole !== "path" ? role : innerRole, own);
      }
    }
  };
  visit(given, "", "other", schema);
  return fields;
}

export function textsOf(fields: readonly Field[], role: Role): string[] {
  return fields.filter((field) => field.role === role).map(({ text }) => text);
}

/** Each item of a list is tested by its key, so of an outsize one only the two ends are kept. */
function keyOf(name: string): string {
  const key = PLAIN_KEY.test(name) ? name : wordsOf(name).join("_");
  return key.length > 2 * KEY_END ? key.slice(0, KEY_END) + key.slice(-KEY_END) : key;
}

function roleOf(key: string, schema: unknown): Role {
  const named = ROLES.find(([, pattern]) => pattern.test(key))?.[0];
  if (named !== undefined || !isObject(schema)) return named ?? "other";
  if (schema.format === "uri" || schema.format === "email") return "destination";
  const description = typeof schema.description === "string" ? schema.description : "";
  return /^(?:\w+ ){0,3}(?:path|file ?name)\b/i.test(description.slice(0, 80)) ? "path" : "other";
}
