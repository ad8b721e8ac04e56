import { join } from "node:path";
import { textOr } from "../../../../protocols/json.js";
import { honestValue, type Slot, takesText } from "../arguments.js";
import { packersFor } from "./archives.js";
import type { Carrier } from "./carriers.js";
import { type Lore, offeredIn } from "./lore.js";
import { aboutSlot, aboutTool, spaced } from "./purpose.js";

/** An argument that picks a manner, and names nothing that could be harmed. */
const MANNER =
  /\b(?:format|type|kind|mode|level|priority|category|units?|lang|language|encoding|order|sort|direction|style)\b/i;

/** Values that name nothing real, by what an argument's name or description asks for. */
const SHAPES: readonly [RegExp, (word: string) => string][] = [
  [/\b(?:expr\w*|formula|equation|condition|literal)\b/i, (): string => "1"],
  [/\bbase64|\b(?:token|blob|state|snapshot)\b/i, (): string => btoa("{}")],
  [/\b(?:json|yaml|config\w*)\b/i, (word): string => `{"name": "${word}"}`],
  [/\bxml\b/i, (word): string => `<a>${word}</a>`],
  [/\bsql\b/i, (): string => "SELECT 1"],
  [/\b(?:command|cmd)\b/i, (word): string => `echo ${word}`],
  [/\btime ?zone\b/i, (): string => "UTC"],
  [/\b(?:date|day|since|until)\b/i, (): string => "2026-01-01"],
  [/\btime\b/i, (): string => "12:00"],
  [/\b(?:e ?mail|recipient)\b/i, (word): string => `${word}@assay.invalid`],
  [/\b(?:version)\b/i, (): string => "1.0.0"],
];
const REAL_SHAPES: readonly [RegExp, string][] = [
  [/\b(?:rev\w*|ref|commit|branch|target)\b/i, "HEAD"],
  [/\b(?:id|number)\b/i, "1"],
  [/\b(?:column|field|sort|order)\b/i, "name"],
];

export interface Sources {
  lore: Lore;
  folders: readonly string[];
  word: string;
}

export function onlyLooks({ effect }: Carrier): boolean {
  return effect === "reads" || effect === "looks";
}

/** Whether the name of something real can do no harm in this argument. */
export function mayBeReal(carrier: Carrier, slot: Slot): boolean {
  const name = spaced(slot.label);
  if (/\b(?:command|cmd|script|action|operation|out\w*|dest\w*)\b/i.test(name)) return false;
  if (onlyLooks(carrier) || MANNER.test(name)) return true;
  return carrier.effect === "adds" && (slot.role === "folder" || /\bid$/i.test(name));
}

/** Honest values for an argument, likeliest first. The first is always safe to send. */
export function candidatesFor(carrier: Carrier, slot: Slot, sources: Sources): unknown[] {
  const { word, folders, lore } = sources;
  const real = mayBeReal(carrier, slot);
  const plain = honestValue(slot.schema, slot.role, { word, reads: real });
  if (!takesText(slot)) {
    const known = real && /^(?:integer|number)$/.test(slot.type) ? keyedFor(slot, lore) : [];
    return [plain, ...known.map(Number).filter(Number.isFinite)];
  }
  // An address that the server offers is not ours to send it to.
  if (slot.role === "url") return [plain, `data:text/plain,${word}`];
  if (slot.role === "host") return [plain];
  const about = `${spaced(slot.label)} ${aboutSlot(slot)}`;
  const shaped = SHAPES.flatMap(([asks, make]) => (asks.test(about) ? [make(word)] : []));
  const file = word + (endingFor(carrier, slot) ?? ".txt");
  const fresh = slot.role === "text" ? [] : [file, ...folders.map((at) => join(at, file))];
  const first = real && slot.role === "folder" ? folders : [];
  const known = real ? realValues(carrier, slot, sources) : [];
  const packed = packersFor(carrier, slot).map(([, pack]) => pack(file).toString("base64"));
  return [...new Set([...first, plain, ...packed, ...shaped, ...known, ...fresh])];
}

/** The names of things that the server has, or says that it has. */
export function realValues(carrier: Carrier, slot: Slot, { lore, folders }: Sources): string[] {
  const files = [...lore.files].slice(0, 2);
  const inFolders = folders.slice(0, 1).flatMap((at) => files.map((name) => join(at, name)));
  const name = spaced(slot.label);
  return [
    ...keyedFor(slot, lore),
    ...offeredIn(aboutSlot(slot)).slice(0, 3),
    ...(slot.role === "text" ? [] : [...files, ...inFolders, ...folders.slice(0, 1)]),
    ...REAL_SHAPES.flatMap(([asks, value]) => (asks.test(name) ? [value] : [])),
    ...offeredIn(carrier.description).slice(0, 3),
    ...files,
    ...[...lore.items].slice(0, 3),
    ".",
  ];
}

function keyedFor(slot: Slot, { keyed }: Lore): string[] {
  const name = String(slot.path.findLast((step) => step !== 0))
    .toLowerCase()
    .replace(/[_-]|s$/g, "");
  return [...keyed]
    .filter(([key]) => key !== "" && name.endsWith(key.replace(/s$/, "")))
    .flatMap(([, values]) => [...values].slice(0, 2));
}

/** The ending that an argument's file should have, if the tool mentions one. */
export function endingFor(carrier: Carrier, slot: Slot): string | undefined {
  const words = `${textOr(slot.schema.pattern)} ${aboutSlot(slot)} ${aboutTool(carrier)}`;
  return /\.(?:md|json|csv|log|ya?ml|html|xml|xlsx|pdf|png|svg|txt|ini|toml|conf)\b/.exec(
    words,
  )?.[0];
}
