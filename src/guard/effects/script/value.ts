import type { Data } from "../effect.js";

/** What is known of an expression. */
export interface Value extends Data {
  isSocket?: boolean;
  items?: readonly Value[];
  fields?: ReadonlyMap<string, Value>;
  /** Set on an open file or connection: takes what is written to it. */
  sink?: (data: Data) => void;
}

/** A value as a tool's arguments would hold it. */
export function toJson({ text, items, fields }: Value): unknown {
  if (fields?.size)
    return Object.fromEntries([...fields].map(([key, item]) => [key, toJson(item)]));
  return items === undefined ? text : items.map(toJson);
}
