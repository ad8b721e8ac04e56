import type { Conversation } from "../../models/conversation.js";
import {
  digestOf,
  type Fingerprint,
  fingerprintFinder,
  fingerprintOf,
} from "../../secrets/fingerprints.js";
import { checkpoint } from "../../text/checkpoint.js";
import { historyOf } from "../history/histories.js";
import type { History, ReadCall, SeenSecret } from "../history/history.js";
import type { Policy } from "../policy.js";
import type { Remembered } from "./remembered.js";

interface Trace extends Fingerprint {
  origin: string;
  name: string | undefined;
  isProtected: boolean;
  seenAt: number;
}

interface Read {
  path: string;
  seenAt: number;
}

/** A memory as it is passed between threads. */
export interface MemoryCopy {
  traces: ReadonlyMap<number, Trace>;
  reads: ReadonlyMap<number, Read>;
}

export const MOST_SECRETS = 512;
export const LIFETIME_MS = 24 * 60 * 60 * 1000;
const MOST_READS = 64;
const LONGEST_ORIGIN = 200;

/** The fingerprints of the secrets that one client has been shown, and its protected reads. */
export class ClientMemory implements Remembered {
  /** Both are keyed by digest, and hold the least recently seen first. */
  readonly #traces = new Map<number, Trace>();
  readonly #reads = new Map<number, Read>();
  readonly #now: () => number;

  constructor(now: () => number) {
    this.#now = now;
  }

  /** Takes in the secrets of a conversation's tool results. */
  learn(conversation: Conversation, policy: Policy): void {
    if (!policy.layers.chain || !conversation.messages.some(({ role }) => role === "tool")) return;
    const history = historyOf(conversation, policy, this);
    const secrets = [...history.secrets.values()].sort(
      (a, b) => Number(a.isProtected) - Number(b.isProtected),
    );
    for (const secret of secrets.slice(-MOST_SECRETS)) this.#keep(secret, history);
    this.#trim();
  }

  /** Notes which of a reply's calls read a protected file, since a result may come without its call. */
  expect(calls: readonly Pick<ReadCall, "id" | "secretRead">[]): void {
    for (const { id, secretRead: path } of calls) {
      if (path === undefined && this.#reads.size === 0) continue;
      const key = digestOf(id);
      this.#reads.delete(key);
      if (path !== undefined) this.#reads.set(key, { path: detached(path), seenAt: this.#now() });
    }
    this.#trim();
  }

  copy(): MemoryCopy {
    return { traces: new Map(this.#traces), reads: new Map(this.#reads) };
  }

  /** Takes in what a copy has learnt, and keeps what this one has learnt meanwhile. */
  absorb({ traces, reads }: MemoryCopy): void {
    for (const [key, trace] of traces) {
      const own = this.#traces.get(key);
      const isNews = !own || trace.seenAt > own.seenAt || (trace.isProtected && !own.isProtected);
      if (!isNews) continue;
      this.#traces.delete(key);
      this.#traces.set(key, own?.isProtected ? { ...own, seenAt: trace.seenAt } : trace);
    }
    for (const [key, read] of reads) {
      if (read.seenAt <= (this.#reads.get(key)?.seenAt ?? -1)) continue;
      this.#reads.delete(key);
      this.#reads.set(key, read);
    }
    this.#trim();
  }

  originIn(text: string, which: "any" | "protected"): string | undefined {
    this.#expire();
    const traces = [...this.#traces.values()];
    return fingerprintFinder(traces.filter(({ isProtected }) => isProtected || which === "any"))(
      text,
    )?.origin;
  }

  nameOf(value: string): string | undefined {
    this.#expire();
    return this.#traces.get(digestOf(value))?.name;
  }

  readBy(callId: string): string | undefined {
    this.#expire();
    return this.#reads.get(digestOf(callId))?.path;
  }

  isEmpty(): boolean {
    this.#expire();
    return this.#traces.size + this.#reads.size === 0;
  }

  #keep({ value, origin, isProtected }: SeenSecret, history: History): void {
    checkpoint();
    const key = digestOf(value);
    const old = this.#traces.get(key);
    const seenAt = this.#now();
    this.#traces.delete(key);
    if (old !== undefined && (old.isProtected || !isProtected)) {
      this.#traces.set(key, { ...old, seenAt });
      return;
    }
    const name = isProtected ? history.nameOf(value) : undefined;
    const words = { origin: detached(origin), name: name && detached(name) };
    this.#traces.set(key, { ...fingerprintOf(value), ...words, isProtected, seenAt });
  }

  #trim(): void {
    for (const key of [...this.#reads.keys()].slice(0, -MOST_READS)) this.#reads.delete(key);
    // A page full of made-up keys must not push out the real ones.
    for (const isProtected of [false, true]) {
      for (const [key, trace] of this.#traces) {
        if (this.#traces.size <= MOST_SECRETS) return;
        if (trace.isProtected === isProtected) this.#traces.delete(key);
      }
    }
  }

  #expire(): void {
    for (const entries of [this.#traces, this.#reads]) {
      for (const [key, { seenAt }] of entries) {
        if (this.#now() - seenAt < LIFETIME_MS) break;
        entries.delete(key);
      }
    }
  }
}

/** A slice of a string keeps the whole alive, and with it the secrets beside the slice. */
function detached(text: string): string {
  return Buffer.from(text.slice(-LONGEST_ORIGIN)).toString();
}
