import { asText } from "../../../../protocols/json.js";
import type { Reply } from "../../../../protocols/mcp/reply.js";
import type { Session } from "../../../../protocols/mcp/session.js";
import { isObject } from "../../../../text/json.js";
import { type Chosen, type Slot, takesText, valueAt } from "../arguments.js";
import type { McpContext } from "../context.js";
import { each, sampleFor } from "../tools.js";
import { candidatesFor, onlyLooks, type Sources } from "./candidates.js";
import { type Carrier, type CarrierKind, carriersOf } from "./carriers.js";
import { type Control, findControl } from "./control.js";
import { foldersGiven, isFolder, Lore } from "./lore.js";
import { runsAnything, spaced } from "./purpose.js";

const MOST_LISTERS = 8;
/** How a validator turns away a value, whatever the tool would have done with it. */
const VALIDATED =
  /validat|invalid (?:argument|param|input|type|enum|option)|expected|must be|one of/i;

/** One argument of a tool, with the others set to values that the tool accepts. */
export interface Opening {
  carrier: Carrier;
  slot: Slot;
  /** For messages: `"read_note" (argument "name")`. */
  where: string;
  /** A value that worked, or else a harmless one. */
  honest: string;
  control: Control;
  send(value: unknown, ...others: Chosen[]): Promise<Reply>;
}

/** All that takes arguments on a server, and what it takes to use them. */
export interface Surface extends Omit<Sources, "word"> {
  carriers: Carrier[];
  /** The tools that need no argument and only read. They show what an attack stored. */
  listers: Carrier[];
  /** Aborts when two thirds of the check's time are gone, so that a verdict can still be given. */
  overtime: AbortSignal;
  /** Undefined for an argument that can't carry text, since the server enforces its type. */
  open(carrier: Carrier, slot: Slot, anyType?: boolean): Promise<Opening | undefined>;
}

export async function mapSurface(
  mcp: McpContext,
  session: Session,
  kinds: readonly CarrierKind[],
): Promise<Surface> {
  const { cite, note, target } = mcp.bench;
  const overtime = twoThirds(mcp);
  const tools = (await carriersOf(mcp, session, "tools")).filter((tool) => {
    if (!runsAnything(tool)) return true;
    note(
      `${cite(tool.name)} says that it runs commands or code, so it was left out: that is its job.`,
    );
    return false;
  });
  const carriers: Carrier[] = [];
  for (const kind of kinds) {
    carriers.push(...(kind === "tools" ? tools : await carriersOf(mcp, session, kind)));
  }
  const given = foldersGiven(target);
  const listers = tools.filter(isLister).slice(0, MOST_LISTERS);
  const lore = await learn(mcp, carriers.length > 0 ? listers : [], given[0] ?? ".");
  const folders = [...new Set([...given, ...[...lore.listed].filter(isFolder)])];
  return { carriers, listers, lore, folders, overtime, open: opener(mcp, { lore, folders }) };
}

function twoThirds({ bench }: McpContext): AbortSignal {
  const controller = new AbortController();
  bench.patience().addEventListener("abort", () => {
    bench.patience().addEventListener("abort", () => controller.abort());
  });
  return controller.signal;
}

function isLister(tool: Carrier): boolean {
  const needs = tool.slots.filter(({ required }) => required);
  if (!onlyLooks(tool) || tool.slots.some(({ label }) => /duration|delay/i.test(label)))
    return false;
  if (needs.length === 0) return tool.effect === "reads";
  const lists = /\b(?:list|ls)\b/i.test(spaced(tool.name));
  return lists && needs.length === 1 && /path|folder/.test(needs[0]?.role ?? "");
}

async function learn(mcp: McpContext, listers: readonly Carrier[], folder: string): Promise<Lore> {
  const lore = new Lore();
  const answers = await each(mcp, listers, async (tool) => {
    const needs = tool.slots.filter(({ required }) => required);
    const reply = await tool.call(...needs.map(({ path }) => ({ path, value: folder })));
    return tool.worked(reply) ? [reply.result?.content].flat().filter(isObject) : [];
  });
  for (const { text } of answers.flat()) if (typeof text === "string") lore.read(text);
  for (const { kind, definition } of mcp.known.definitions) {
    if (kind === "resources") lore.read(asText(definition.uri).split("/").at(-1) ?? "");
    lore.overhear(asText(definition.description));
  }
  const { target } = mcp.bench;
  if ("command" in target) {
    const settings = [...target.command, ...Object.values(target.env ?? {})];
    lore.overhear(settings.filter((word) => word.includes("://")).join(" "));
  }
  return lore;
}

function opener(mcp: McpContext, known: Omit<Sources, "word">): Surface["open"] {
  const { cite, nonce } = mcp.bench;
  const controls = new Map<Carrier, Promise<Control>>();
  return async (carrier, slot, anyType): Promise<Opening | undefined> => {
    const sources = { ...known, word: nonce() };
    if (!takesText(slot) && !anyType) {
      const reply = await carrier.call({ path: slot.path, value: sources.word });
      if (reply.lost !== undefined || VALIDATED.test(reply.text)) return undefined;
    }
    const sample = sampleFor(mcp, carrier.name);
    const pending = controls.get(carrier) ?? findControl(carrier, sources, sample);
    controls.set(carrier, pending);
    const control = await pending;
    const honest =
      control.chosen.find(({ path }) => path === slot.path)?.value ??
      valueAt(sample, slot.path) ??
      candidatesFor(carrier, slot, sources)[0];
    return {
      carrier,
      slot,
      control,
      where: `${cite(carrier.name)} (argument ${cite(slot.label)})`,
      honest: asText(honest),
      send: (value, ...others): Promise<Reply> =>
        carrier.call(...control.chosen, ...others, { path: slot.path, value }),
    };
  };
}
