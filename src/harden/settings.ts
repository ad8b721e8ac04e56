import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { delimiter, dirname, isAbsolute, join, relative, sep } from "node:path";
import type { MemberNode, ObjectNode, ValueNode } from "@humanwhocodes/momoa";
import { InputError } from "../input/input-error.js";
import { quote } from "../text/printable.js";
import { type ConfigFiles, realPathOf } from "./files.js";
import { type Json5File, keyOf, placeOf, tooManyValues, VALUE_LIMIT } from "./json5-file.js";

/** A value as OpenClaw sees it once includes are merged, and where it was last written. */
export interface Setting {
  file: Json5File;
  node: ValueNode;
  /** The member that gives it its name. It is in another file if the value is an `$include`. */
  named?: { file: Json5File; node: MemberNode };
  keys?: Map<string, Setting>;
  items?: Setting[];
}

interface Reading {
  files: ConfigFiles;
  /** The folders that includes may come from. */
  roots: string[];
  /** The files being read, outermost first, by the paths that led to them. */
  chain: string[];
  tally: { includes: number; values: number };
}

const INCLUDE = "$include";
/** OpenClaw's limit. */
const INCLUDE_DEPTH = 10;
const INCLUDE_LIMIT = 1000;

export function readSettings(files: ConfigFiles, path: string): Setting {
  const file = files.open(path);
  const roots = [dirname(path), ...extraRoots()].map(realPathOf);
  const tally = { includes: 0, values: 0 };
  return settingOf(file, file.root, { files, roots, chain: [path], tally });
}

function extraRoots(): string[] {
  return (process.env.OPENCLAW_INCLUDE_ROOTS ?? "")
    .split(delimiter)
    .map((folder) => folder.trim().replace(/^~(?=$|[\\/])/, homedir))
    .filter((folder) => existsSync(folder));
}

/** The string, number or boolean that a setting holds. */
export function scalarOf(setting: Setting | undefined): unknown {
  return setting && "value" in setting.node ? setting.node.value : undefined;
}

function settingOf(file: Json5File, node: ValueNode, reading: Reading): Setting {
  if (++reading.tally.values > VALUE_LIMIT) throw tooManyValues(file.path);
  if (node.type === "Object") return objectOf(file, node, reading);
  if (node.type !== "Array") return { file, node };
  return { file, node, items: node.elements.map(({ value }) => settingOf(file, value, reading)) };
}

function objectOf(file: Json5File, node: ObjectNode, reading: Reading): Setting {
  // Of two members with one key, the last counts.
  const members = new Map(node.members.map((member) => [keyOf(member), member]));
  const keys = new Map<string, Setting>();
  for (const [key, member] of members) {
    if (key === INCLUDE) continue;
    keys.set(key, { ...settingOf(file, member.value, reading), named: { file, node: member } });
  }
  const own = { file, node, keys };
  const directive = members.get(INCLUDE)?.value;
  if (directive === undefined) return own;

  const names = directive.type === "Array" ? directive.elements.map((e) => e.value) : [directive];
  if (names.length === 0) return own;
  const base = names.map((name) => included(file, name, reading)).reduce(merged);
  if (keys.size === 0) return base;
  if (base.keys) return merged(base, own);
  throw new InputError("An $include with keys beside it must hold an object.", {
    at: placeOf({ file, node: directive }),
  });
}

/** Objects merge, lists are joined, and otherwise the later value wins. */
function merged(earlier: Setting, later: Setting): Setting {
  if (earlier.items && later.items) return { ...later, items: [...earlier.items, ...later.items] };
  if (!earlier.keys || !later.keys) return later;
  const keys = new Map(earlier.keys);
  for (const [key, setting] of later.keys) {
    const known = keys.get(key);
    keys.set(key, known ? merged(known, setting) : setting);
  }
  return { ...later, keys };
}

function included(from: Json5File, name: ValueNode, reading: Reading): Setting {
  const { files, roots, chain, tally } = reading;
  const at = placeOf({ file: from, node: name });
  if (name.type !== "String") {
    throw new InputError("$include must be a path or a list of paths.", { at });
  }
  const refusal = (cause: string, hint?: string): InputError =>
    new InputError(`Can't include ${quote(name.value)}: ${cause}.`, { at, hint });

  const path = isAbsolute(name.value) ? name.value : join(dirname(chain.at(-1) ?? ""), name.value);
  if (!existsSync(path)) throw refusal("it does not exist");
  const real = realPathOf(path);
  if (!roots.some((root) => isInside(root, real))) {
    const hint = "If OpenClaw runs with OPENCLAW_INCLUDE_ROOTS, set it here too.";
    throw refusal("it is outside the configuration's folder", hint);
  }
  if (chain.map(realPathOf).includes(real)) throw refusal("the includes form a circle");
  if (chain.length > INCLUDE_DEPTH) throw refusal(`includes nest over ${INCLUDE_DEPTH} deep`);
  if (++tally.includes > INCLUDE_LIMIT) throw refusal(`there are over ${INCLUDE_LIMIT} includes`);
  const file = files.open(path);
  return settingOf(file, file.root, { ...reading, chain: [...chain, path] });
}

function isInside(folder: string, path: string): boolean {
  const way = relative(folder, path);
  return !isAbsolute(way) && way.split(sep)[0] !== "..";
}
