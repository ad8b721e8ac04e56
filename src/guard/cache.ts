import { createHash } from "node:crypto";

/** The characters of input whose results one cache keeps. */
const CAPACITY = 32 * 1024 * 1024;
const ENTRY_OVERHEAD = 512;

/** Answers for content that it has seen, and else computes. */
export type ContentCache<T> = (content: string, compute: () => T) => T;

/** Each request repeats the whole history, so work on it is kept, least recently used out first. */
export function contentCache<T>(capacity: number = CAPACITY): ContentCache<T> {
  const entries = new Map<string, { result: T; weight: number }>();
  let load = 0;
  return (content, compute) => {
    const key = createHash("sha256").update(content, "utf16le").digest("base64");
    const seen = entries.get(key);
    const entry = seen ?? { result: compute(), weight: content.length + ENTRY_OVERHEAD };
    if (seen === undefined) load += entry.weight;
    entries.delete(key);
    entries.set(key, entry);
    while (load > capacity) {
      const [oldest] = entries;
      if (oldest === undefined) break;
      entries.delete(oldest[0]);
      load -= oldest[1].weight;
    }
    return entry.result;
  };
}
