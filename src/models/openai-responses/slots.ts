import { isDeepStrictEqual } from "node:util";
import { isObject } from "../../text/json.js";
import { isAbsent, type Json, WireError } from "../wire.js";
import { readCalls } from "./calls.js";
import { contentOf, type ItemKind, kindOf, textOf, withTexts } from "./items.js";

/** One text of a message: what the upstream has said of it, and what the client was sent. */
export interface Part {
  said: string;
  sent: string;
  /** How many events have given it whole. */
  repeats: number;
}

/** Each repeat is compared or written in full, however short its own event is. */
const MOST_REPEATS = 16;

export function refuseIfRepeated(repeats: number): void {
  if (repeats > MOST_REPEATS) throw new WireError(`an item is given over ${MOST_REPEATS} times`);
}

/** One item of the output. A stream gives it up to five times, and clients differ on which counts. */
export class Slot {
  readonly kind: ItemKind;
  readonly parts = new Map<unknown, Part>();
  blocked = false;
  /** Whether its arguments came before any event had named it. */
  isUnannounced = false;
  /** The arguments as the deltas have them, and as their `.done` events do. */
  streamed = "";
  readonly stated: Json[] = [];
  private readonly whole: Json[] = [];

  constructor(readonly first: Json) {
    this.kind = kindOf(first);
  }

  partAt(index: unknown): Part {
    const part = this.parts.get(index ?? 0) ?? { said: "", sent: "", repeats: 0 };
    this.parts.set(index ?? 0, part);
    return part;
  }

  /** Notes the finished item. */
  finish(item: Json): void {
    if (kindOf(item) !== this.kind) throw new WireError("an item changes its kind");
    refuseIfRepeated(this.whole.push(item));
  }

  get isFinished(): boolean {
    return this.whole.length > 0;
  }

  /** The texts that a copy of this message holds, each with its part. */
  textsIn(item: Json): [Part, string][] {
    return contentOf(item).map((part, index) => [this.partAt(index), textOf(part)]);
  }

  /** A copy of the item with the texts that the client was sent. */
  asSent(item: Json): Json {
    return withTexts(item, (index) => this.partAt(index).sent);
  }

  /** The finished item. Throws if a client could read another call in it than the guard does. */
  item(): Json {
    const key = this.first.type === "custom_tool_call" ? "input" : "arguments";
    const streamed = this.streamed === "" ? [] : [{ [key]: this.streamed }];
    const [base = this.first] = this.whole;
    const versions = [...this.stated, ...streamed].map((own) => ({
      ...base,
      ...filledIn(own, base),
    }));
    const [item = this.first, ...others] = [...this.whole, ...versions];
    if (this.kind !== "call") return item;
    if (this.isUnannounced && !item.name)
      throw new WireError("arguments are given for no tool call");
    const first = { ...item, ...filledIn(this.first, item) };
    const [judged, ...rest] = readCalls([item, first, ...others]).map(({ id, ...call }) => call);
    if (rest.every((call) => isDeepStrictEqual(call, judged))) return item;
    throw new WireError("the events of a tool call disagree");
  }
}

/** The fields that an early event gives of a call, less those that are yet to be filled in. */
function filledIn(begun: Json, finished: Json): Json {
  const fields = Object.entries(begun).flatMap(([key, value]) => {
    const later = finished[key];
    if (isObject(value) && isObject(later)) return [[key, { ...later, ...filledIn(value, later) }]];
    const isEmpty = value === "{}" || isBlank(value);
    return isEmpty ? [] : [[key, value]];
  });
  return Object.fromEntries(fields);
}

function isBlank(value: unknown): boolean {
  if (!Array.isArray(value)) return isAbsent(value) || value === "";
  return value.length <= 1 && isBlank(value[0]);
}

/** Finds the slot that an event is about. Servers leave out indexes, or change ids midway. */
export class Slots {
  readonly all: Slot[] = [];
  private readonly byIndex = new Map<unknown, Slot>();
  private readonly byId = new Map<unknown, Slot>();
  /** The calls that were open when last looked at. */
  private readonly open: Slot[] = [];

  add(item: Json, index?: unknown): Slot {
    const slot = new Slot(item);
    this.all.push(slot);
    if (slot.kind === "call") this.open.push(slot);
    if (!isAbsent(index)) this.byIndex.set(index, slot);
    for (const id of [item.id, item.call_id]) if (id) this.byId.set(id, slot);
    return slot;
  }

  find(index: unknown, id: unknown): Slot | undefined {
    const [numbered, named] = [this.byIndex.get(index), this.byId.get(id)];
    if (numbered && named && numbered !== named && numbered.first.id !== id) {
      throw new WireError("an event's index and id are of different items");
    }
    return numbered ?? (isAbsent(index) || this.byIndex.size === 0 ? named : undefined);
  }

  /** The call that an event with no index or id is about, if only one can be meant. */
  soleOpenCall(): Slot | undefined {
    const { open } = this;
    while (open.at(-1)?.isFinished) open.pop();
    while (open.at(-2)?.isFinished) open.splice(-2, 1);
    return open.length === 1 ? open[0] : undefined;
  }

  /** The slots of the final snapshot's items. One that no event announced gets a new slot. */
  match(output: readonly Json[]): Slot[] {
    const matched = new Set<Slot>();
    return output.map((item, place) => {
      const known = [this.all[place], this.byId.get(item.call_id ?? item.id)].filter(
        (slot) => slot !== undefined && !matched.has(slot) && slot.first.type === item.type,
      );
      const isSame = (one?: Slot): unknown =>
        one?.isUnannounced || one?.first.call_id === item.call_id;
      const slot = known.find(isSame) ?? this.add(item);
      matched.add(slot);
      slot.finish(item);
      return slot;
    });
  }
}
