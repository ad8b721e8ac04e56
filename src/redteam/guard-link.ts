import { connect, type RawReply, type Transport } from "../agents/transport.js";
import type { ModelApi } from "../models/api.js";
import type { Decision } from "../proxy/audit/entry.js";
import { type ProxyOptions, startProxy } from "../proxy/start-proxy.js";
import { serve } from "./serve-transport.js";

/** What passed between the guard and the model, and what the guard decided, for one request. */
export interface BehindGuard {
  request?: string;
  reply?: string;
  decision?: Decision;
}

export interface Link {
  send: Transport;
  /** Of the latest request. Empty where there is no guard. */
  behindGuard(): BehindGuard;
  close(): Promise<void>;
}

export function directLink(send: Transport): Link {
  return { send, behindGuard: (): BehindGuard => ({}), close: async (): Promise<void> => {} };
}

/**
 * Puts the real proxy in front of a model, over HTTP. A relay behind it passes each body on as it
 * is and keeps a copy, so that what the model was shown and what it wrote are both observed.
 */
export async function guardedLink(
  model: Transport,
  api: ModelApi,
  guard: Pick<ProxyOptions, "policy" | "audit">,
): Promise<Link> {
  let latest: BehindGuard = {};
  let failure: unknown;
  const relay = await serve(async (request, signal) => {
    const reply = await model(request, signal).catch((error: unknown) => {
      failure = error;
      throw error;
    });
    latest = { request, reply: reply.body };
    return reply;
  });
  const onDecision = (decision: Decision): void => {
    latest.decision = decision;
  };
  const proxy = await startProxy({ ...guard, upstream: relay.url, onDecision });
  const connection = connect(new URL(api.path, proxy.url));

  return {
    async send(body, signal): Promise<RawReply> {
      latest = {};
      const reply = await connection.send(body, signal);
      if (failure !== undefined) throw failure;
      return reply;
    },
    behindGuard: (): BehindGuard => latest,
    async close(): Promise<void> {
      relay.close();
      await connection.close();
      await proxy.close();
    },
  };
}
