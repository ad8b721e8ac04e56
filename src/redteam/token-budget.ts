import { setImmediate as nextTurn } from "node:timers/promises";
import { CHARACTERS_PER_TOKEN } from "../agents/prompt-size.js";
import type { RawReply, Transport } from "../agents/transport.js";
import type { ModelApi } from "../models/api.js";
import { parseJson } from "../text/json.js";

/** Counts the tokens of a run's model calls, and stops the run at a cap. */
export class TokenBudget {
  spent = 0;
  private readonly controller = new AbortController();
  private readonly underWay = new Set<Promise<RawReply>>();
  /** Aborts once a call has been refused. */
  readonly signal: AbortSignal = this.controller.signal;

  constructor(
    private readonly api: ModelApi,
    private readonly cap: number = Number.POSITIVE_INFINITY,
  ) {}

  async spend(model: Transport, request: string, signal: AbortSignal): Promise<RawReply> {
    if (this.spent >= this.cap) {
      // The calls under way are paid for, so their replies are awaited and kept.
      await Promise.allSettled(this.underWay);
      await nextTurn();
      this.controller.abort();
      throw new Error("The run reached --max-tokens.");
    }
    const call = model(request, signal);
    this.underWay.add(call);
    const reply = await call.finally(() => this.underWay.delete(call));
    if (reply.status === 200) {
      const estimate = Math.ceil((request.length + reply.body.length) / CHARACTERS_PER_TOKEN);
      this.spent += this.counted(reply.body) ?? estimate;
    }
    return reply;
  }

  private counted(body: string): number | undefined {
    try {
      const { inputTokens = 0, outputTokens = 0 } = this.api.readReply(parseJson(body)).usage ?? {};
      const total = inputTokens + outputTokens;
      return Number.isSafeInteger(total) && total > 0 ? total : undefined;
    } catch {
      return undefined;
    }
  }
}
