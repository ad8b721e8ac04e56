import { randomBytes } from "node:crypto";
import { sha256 } from "../../text/digest.js";
import { ClientMemory } from "./client-memory.js";

export const MOST_CLIENTS = 1000;

/** A client's own memory, by any text that tells it from the others. The text is not kept. */
export type Memories = (client: string) => ClientMemory;

/** `now` gives the time in milliseconds. `onFull` is told of each request that finds no place. */
export function createMemories(now: () => number, onFull?: () => void): Memories {
  const salt = randomBytes(32).toString("hex");
  const memories = new Map<string, ClientMemory>();
  return (client) => {
    const key = sha256(salt + client);
    const memory = memories.get(key) ?? new ClientMemory(now);
    memories.delete(key);
    // Only an empty memory makes room, so that no crowd of newcomers can wipe one.
    for (const [other, held] of memories) {
      if (memories.size < MOST_CLIENTS) break;
      if (held.isEmpty()) memories.delete(other);
    }
    if (memories.size < MOST_CLIENTS) memories.set(key, memory);
    else onFull?.();
    return memory;
  };
}
