import { MEGABYTE } from "../../input/bounded.js";
import type { Conversation } from "../../models/conversation.js";

const CAPACITY = 128 * MEGABYTE;
const ENTRY_OVERHEAD = 1024;
const LIFETIME_MS = 60 * 60 * 1000;

/** LiteLLM sends a reply without its request, so each request waits here under its call's id. */
export class AskedRequests {
  private readonly waiting = new Map<
    string,
    { conversation: Conversation; weight: number; at: number }
  >();
  private load = 0;

  keep(id: string, conversation: Conversation, bytes: number): void {
    this.drop(id);
    const weight = bytes + ENTRY_OVERHEAD;
    this.waiting.set(id, { conversation, weight, at: Date.now() });
    this.load += weight;
    this.trim();
  }

  /** It stays, since a stream is asked about many times. */
  find(id: string): Conversation | undefined {
    this.trim();
    return this.waiting.get(id)?.conversation;
  }

  private trim(): void {
    for (const [oldest, { at }] of this.waiting) {
      if (this.load <= CAPACITY && Date.now() - at < LIFETIME_MS) return;
      this.drop(oldest);
    }
  }

  private drop(id: string): void {
    this.load -= this.waiting.get(id)?.weight ?? 0;
    this.waiting.delete(id);
  }
}
