import { checkpoint } from "../text/checkpoint.js";
import { isObject } from "../text/json.js";

/** The characters of input that one cache keeps, with their results. */
const CAPACITY = 16 * 1024 * 1024;
const ENTRY_OVERHEAD = 256;
export const VALUE_OVERHEAD = 32;

/** How much of its clients' histories the guard keeps its work on, unless it is told otherwise. */
export const CACHE_MB = 12;

let scale = 1;
let kept = 0;

/** How many results this thread's caches have been given. It tells whether work is getting on. */
export function resultsKept(): number {
  return kept;
}

/** Makes every cache of this thread larger or smaller, to suit so much history. */
export function sizeCaches(megabytes: number): void {
  scale = megabytes / CACHE_MB;
}

/** Roughly the bytes that a JSON value holds, however deep it is nested. */
export function weightOf(value: unknown): number {
  let weight = 0;
  for (const pending = [value]; pending.length > 0; weight += VALUE_OVERHEAD) {
    const next = pending.pop();
    if (typeof next === "string") weight += next.length;
    else if (Array.isArray(next)) for (const item of next) pending.push(item);
    else if (isObject(next)) for (const key in next) pending.push(key, next[key]);
  }
  return weight;
}

/** A map that forgets. When its newer half is full the older goes, so a hit costs one look-up. */
export class Generations<Key, Entry extends { weight: number }> {
  readonly #half: number;
  #newer = new Map<Key, Entry>();
  #older = new Map<Key, Entry>();
  #load = 0;

  constructor(capacity: number) {
    this.#half = capacity / 2;
  }

  get(key: Key): Entry | undefined {
    const entry = this.#newer.get(key);
    if (entry !== undefined) return entry;
    const old = this.#older.get(key);
    if (old !== undefined) this.set(key, old);
    return old;
  }

  set(key: Key, entry: Entry): void {
    const weight = entry.weight + ENTRY_OVERHEAD;
    if (this.#load + weight > this.#half * scale) {
      [this.#older, this.#newer, this.#load] = [this.#newer, new Map(), 0];
    }
    this.#newer.set(key, entry);
    this.#load += weight;
  }
}

/** Answers for content that it has seen, and else computes. */
export type ContentCache<T> = (content: string, compute: () => T) => T;

/**
 * Each request repeats the whole history, so work on it is kept. The content is its own key, as a
 * digest of it costs more than all else in a request.
 */
export function contentCache<T>(capacity: number = CAPACITY): ContentCache<T> {
  const entries = new Generations<string, { result: T; weight: number }>(capacity);
  return (content, compute) => {
    const seen = entries.get(content);
    if (seen !== undefined) return seen.result;
    checkpoint(content.length);
    const result = compute();
    // Work that was abandoned keeps nothing, even if something on the way caught the error.
    checkpoint();
    entries.set(content, { result, weight: content.length });
    kept++;
    return result;
  };
}

/** A map of large or private values. The oldest go first, when it is full or their time is up. */
export class Shelf<Value> {
  readonly #entries = new Map<string, { value: Value; weight: number; at: number }>();
  #load = 0;

  constructor(
    private readonly capacity: number,
    private readonly lifetimeMs: number,
    /** Whether what it holds can be worked out again, so that `sizeCaches` applies. */
    private readonly isCache: boolean = false,
  ) {}

  get(key: string): Value | undefined {
    this.#trim();
    return this.#entries.get(key)?.value;
  }

  set(key: string, value: Value, weight: number): void {
    this.delete(key);
    this.#entries.set(key, { value, weight: weight + ENTRY_OVERHEAD, at: Date.now() });
    this.#load += weight + ENTRY_OVERHEAD;
    this.#trim();
  }

  #trim(): void {
    const capacity = this.capacity * (this.isCache ? scale : 1);
    for (const [oldest, { at }] of this.#entries) {
      if (this.#load <= capacity && Date.now() - at < this.lifetimeMs) return;
      this.delete(oldest);
    }
  }

  delete(key: string): void {
    this.#load -= this.#entries.get(key)?.weight ?? 0;
    this.#entries.delete(key);
  }
}
