import type { IdList } from "../../record/recording.js";

const SHORTEST_COPY = 4;

/** Shortens each turn's list of ids by pointing into earlier turns', so that no history repeats. */
export function listPacker(): (ids: readonly number[], turn: number) => IdList {
  const latest = new Map<number, { turn: number; ids: readonly number[]; from: number }>();
  return (ids, turn) => {
    const packed: IdList = [];
    for (let at = 0; at < ids.length; ) {
      const source = latest.get(ids[at] ?? -1);
      let count = 0;
      while (
        source &&
        at + count < ids.length &&
        source.ids[source.from + count] === ids[at + count]
      )
        count++;
      const isCopy = source !== undefined && count >= SHORTEST_COPY;
      packed.push(isCopy ? { turn: source.turn, from: source.from, count } : (ids[at] ?? -1));
      at += isCopy ? count : 1;
    }
    // Of an id that repeats, the first place is the one that a whole history follows.
    for (const [from, id] of [...ids.entries()].reverse()) latest.set(id, { turn, ids, from });
    return packed;
  };
}

/** How many values a list stands for. */
export function lengthOf(list: IdList): number {
  return list.reduce<number>((sum, item) => sum + (typeof item === "number" ? 1 : item.count), 0);
}

/** The values that a list stands for, or `undefined` if it points at something that is not there. */
export function unpack<T>(
  list: IdList,
  values: ReadonlyMap<number, T>,
  listOf: (turn: number) => readonly T[] | undefined,
): T[] | undefined {
  const unpacked: T[] = [];
  for (const item of list) {
    const isId = typeof item === "number";
    const found = isId
      ? [values.get(item)]
      : listOf(item.turn)?.slice(item.from, item.from + item.count);
    if (found?.length !== (isId ? 1 : item.count)) return undefined;
    for (const value of found) {
      if (value === undefined) return undefined;
      unpacked.push(value);
    }
  }
  return unpacked;
}
