import type { Data } from "../effect.js";
import type { Scope } from "../scope.js";
import { STEP } from "../work.js";

/** What is known of an expression. */
export interface Value extends Data {
  isSocket?: boolean;
  items?: readonly Value[];
  fields?: ReadonlyMap<string, Value>;
  /** Set on an open file or connection: takes what is written to it. */
  sink?: (data: Data) => void;
}

/** Counts the work of handing a value on, since what takes it may go through its members. */
export function handled(value: Value, scope: Scope): Value {
  scope.meter.spend(((value.items?.length ?? 0) + (value.fields?.size ?? 0)) * (STEP / 16));
  return scope.handle(value);
}

/** A value as a tool's arguments would hold it. One that is a member many times counts each time. */
export function toJson(value: Value, scope: Scope): unknown {
  const { text, items, fields } = scope.spend(value);
  if (fields?.size) {
    return Object.fromEntries([...fields].map(([key, item]) => [key, toJson(item, scope)]));
  }
  return items === undefined ? text : items.map((item) => toJson(item, scope));
}
