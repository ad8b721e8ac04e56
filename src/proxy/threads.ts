import { Shelf, weightOf } from "../guard/cache.js";
import type { Message } from "../models/conversation.js";
import type { Resumption } from "../models/stored-history.js";

/** What the guard knows of a history that the upstream keeps. */
export interface Thread {
  messages: readonly Message[];
  resumption: Resumption;
}

const MOST_THREADS = 10_000;
const MOST_CHARACTERS = 64_000_000;
const MESSAGES_KEPT_MS = 24 * 3_600_000;

/** The latest threads. Messages are large and private, so they are forgotten first. */
export class Threads {
  private readonly resumptions = new Map<string, Resumption>();
  private readonly texts = new Shelf<readonly Message[]>(MOST_CHARACTERS, MESSAGES_KEPT_MS);

  get(key: string): Thread | undefined {
    const resumption = this.resumptions.get(key);
    return resumption && { resumption, messages: this.texts.get(key) ?? [] };
  }

  set(key: string, { messages, resumption }: Thread): void {
    this.resumptions.delete(key);
    this.resumptions.set(key, resumption);
    const [oldest = ""] = this.resumptions.keys();
    if (this.resumptions.size > MOST_THREADS) {
      this.resumptions.delete(oldest);
      this.texts.delete(oldest);
    }
    this.texts.set(key, messages, weightOf(messages));
  }
}
