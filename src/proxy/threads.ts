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
  private readonly texts = new Map<
    string,
    Pick<Thread, "messages"> & { size: number; at: number }
  >();
  private size = 0;

  get(key: string): Thread | undefined {
    this.trim();
    const resumption = this.resumptions.get(key);
    return resumption && { resumption, messages: this.texts.get(key)?.messages ?? [] };
  }

  set(key: string, { messages, resumption }: Thread): void {
    this.resumptions.delete(key);
    this.resumptions.set(key, resumption);
    const [oldest = ""] = this.resumptions.keys();
    if (this.resumptions.size > MOST_THREADS) this.resumptions.delete(oldest);
    this.forget(key);
    const size = messages.reduce((sum, message) => sum + sizeOf(message), 0);
    this.texts.set(key, { messages, size, at: Date.now() });
    this.size += size;
    this.trim();
  }

  private trim(): void {
    for (const [key, { at }] of this.texts) {
      const isFull = this.size > MOST_CHARACTERS || this.texts.size > MOST_THREADS;
      if (!isFull && Date.now() - at < MESSAGES_KEPT_MS) return;
      this.forget(key);
    }
  }

  private forget(key: string): void {
    this.size -= this.texts.get(key)?.size ?? 0;
    this.texts.delete(key);
  }
}

function sizeOf(message: Message): number {
  const calls = message.role === "assistant" ? JSON.stringify(message.calls) : "";
  return message.text.length + calls.length;
}
