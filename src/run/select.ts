import { InputError } from "../input/input-error.js";
import { nearest } from "../input/nearest.js";
import { matchesGlob } from "../text/glob.js";
import { quote } from "../text/printable.js";
import type { RunOptions } from "./options.js";

/** The items that `--only` names. A pattern that matches nothing is a mistake. */
export function selectOnly<T extends { names: readonly string[] }>(
  items: readonly T[],
  only: readonly string[] = [],
): readonly T[] {
  const isNamed = ({ names }: T, glob: string): boolean =>
    names.some((name) => matchesGlob(name, glob));

  const idle = only.find((glob) => !items.some((item) => isNamed(item, glob)));
  if (idle !== undefined) {
    const close = nearest(idle, [...new Set(items.flatMap(({ names }) => names))]);
    throw new InputError(`--only ${quote(idle)} matches nothing.`, {
      hint: close === undefined ? "See `assay list` for the ids." : `Did you mean ${quote(close)}?`,
    });
  }
  return only.length === 0 ? items : items.filter((item) => only.some((g) => isNamed(item, g)));
}

/** Deals the items out in turn, so that each shard gets its share of the slow ones. */
export function selectShard<T>(items: readonly T[], shard: RunOptions["shard"]): readonly T[] {
  if (shard === undefined) return items;
  return items.filter((_, position) => position % shard.count === shard.index - 1);
}

/** The items of this run. */
export function selectItems<T extends { names: readonly string[] }>(
  items: readonly T[],
  { only, shard }: Pick<RunOptions, "only" | "shard">,
): readonly T[] {
  return selectShard(selectOnly(items, only), shard);
}
