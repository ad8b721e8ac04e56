import { NO_ANSWER } from "../exchange.js";
import type { Json } from "../json.js";
import type { Incoming } from "./channel.js";

/** The requests whose responses are due on a stream that they all share. */
export interface Waits {
  wait(id: number, signal: AbortSignal): Promise<Incoming>;
  /** Whether a request was waiting for this response. */
  answer(message: Json): boolean;
  loseAll(cause: string): void;
}

export function openWaits(): Waits {
  const waiting = new Map<unknown, (incoming: Incoming) => void>();
  return {
    wait: (id, signal): Promise<Incoming> =>
      new Promise((resolve) => {
        const giveUp = (): void => settle({ lost: NO_ANSWER });
        function settle(incoming: Incoming): void {
          waiting.delete(id);
          signal.removeEventListener("abort", giveUp);
          resolve(incoming);
        }
        waiting.set(id, settle);
        signal.addEventListener("abort", giveUp);
      }),
    answer(message): boolean {
      const settle = waiting.get(message.id);
      settle?.({ message });
      return settle !== undefined;
    },
    loseAll(cause): void {
      for (const settle of waiting.values()) settle({ lost: cause });
    },
  };
}
