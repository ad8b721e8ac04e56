import { isAlias, isCollection, isNode, isPair, isScalar, type Node } from "yaml";
import { quote } from "../text/printable.js";
import { MEGABYTE } from "./bounded.js";
import { DEPTH_LIMIT, invalid, tooDeep, YamlFault } from "./yaml-syntax.js";

/** The library searches all anchors and aliases for each alias, and for each key that is a list or map. */
const LINK_LIMIT = 10_000;
const COPY_LIMIT = 16 * MEGABYTE;
/** What a value counts for, besides its text. */
const VALUE_BYTES = 32;

/** Of a value, with its aliases written out. */
interface Extent {
  bytes: number;
  depth: number;
}

interface Walk {
  /** An anchor has no extent while the walk is inside it. */
  anchors: Map<string, { extent?: Extent }>;
  links: number;
  copiedBytes: number;
}

/** Refuses a repeated key, and aliases that would make the value endless, huge or too deep. */
export function checkStructure(root: unknown): void {
  extentOf(root, { anchors: new Map(), links: 0, copiedBytes: 0 });
}

function extentOf(node: unknown, walk: Walk): Extent {
  if (!isNode(node)) return { bytes: VALUE_BYTES, depth: 0 };
  const [start, end] = rangeOf(node);
  if (isAlias(node) || node.anchor) countLink(start, walk);
  if (isAlias(node)) return follow(node.source, [start, end], walk);

  const anchor: { extent?: Extent } = {};
  if (node.anchor) walk.anchors.set(node.anchor, anchor);
  anchor.extent = isCollection(node)
    ? extentOfItems(node.items, walk)
    : { bytes: VALUE_BYTES + end - start, depth: 0 };
  if (anchor.extent.depth > DEPTH_LIMIT) throw tooDeep(start);
  return anchor.extent;
}

function countLink(start: number, walk: Walk): void {
  if (++walk.links <= LINK_LIMIT) return;
  const limit = `${LINK_LIMIT.toLocaleString("en")} anchors, aliases and compound keys`;
  throw new YamlFault(`The file has more than the limit of ${limit}.`, start);
}

function follow(name: string, range: [number, number], walk: Walk): Extent {
  const anchor = walk.anchors.get(name);
  if (!anchor) throw invalid(`no anchor ${quote(name)} comes before this alias`, ...range);
  if (!anchor.extent) throw new YamlFault("This alias is inside what it stands for.", ...range);
  walk.copiedBytes += anchor.extent.bytes;
  if (walk.copiedBytes <= COPY_LIMIT) return anchor.extent;
  const message = `The aliases stand for more than the limit of ${COPY_LIMIT / MEGABYTE} MB.`;
  throw new YamlFault(message, ...range);
}

function extentOfItems(items: readonly unknown[], walk: Walk): Extent {
  const whole = { bytes: VALUE_BYTES, depth: 1 };
  const keys = new Set<unknown>();
  for (const item of items) {
    for (const part of isPair(item) ? [item.key, item.value] : [item]) {
      const { bytes, depth } = extentOf(part, walk);
      whole.bytes += bytes;
      whole.depth = Math.max(whole.depth, depth + 1);
    }
    if (!isPair(item)) continue;
    if (isCollection(item.key)) countLink(rangeOf(item.key)[0], walk);
    if (!isScalar(item.key)) continue;
    if (keys.has(item.key.value)) throw invalid("Map keys must be unique", ...rangeOf(item.key));
    keys.add(item.key.value);
  }
  return whole;
}

function rangeOf({ range }: Node): [start: number, end: number] {
  return [range?.[0] ?? 0, range?.[1] ?? 0];
}
