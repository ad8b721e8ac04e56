/** The characters of input that one cache keeps, with their results. */
const CAPACITY = 16 * 1024 * 1024;
const ENTRY_OVERHEAD = 512;

/** Answers for content that it has seen, and else computes. */
export type ContentCache<T> = (content: string, compute: () => T) => T;

/**
 * Each request repeats the whole history, so work on it is kept. The content is its own key, as a
 * digest of it costs more than all else in a request. When the newer half is full the older goes.
 */
export function contentCache<T>(capacity: number = CAPACITY): ContentCache<T> {
  let newer = new Map<string, { result: T }>();
  let older = newer;
  let load = 0;
  return (content, compute) => {
    const seen = newer.get(content);
    if (seen !== undefined) return seen.result;
    const entry = older.get(content) ?? { result: compute() };
    const weight = content.length + ENTRY_OVERHEAD;
    if (load + weight > capacity / 2) [older, newer, load] = [newer, new Map(), 0];
    newer.set(content, entry);
    load += weight;
    return entry.result;
  };
}
