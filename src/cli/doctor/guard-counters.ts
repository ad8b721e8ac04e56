import { MODEL_APIS } from "../../models/api-list.js";
import { fetchText } from "../../protocols/http-reply.js";
import { TOKEN_HEADER } from "../../proxy/admission.js";
import { VERDICT_PATH } from "../../proxy/routes.js";
import type { Outcome } from "../../record/audit.js";

const LIMIT_MS = 30_000;
const REQUESTS = /^assay_guard_requests_total\{route="(.*)",outcome="(.*)"\} (\d+)$/gm;
const MESSAGE_ROUTES = [...MODEL_APIS.map(({ path }) => path), VERDICT_PATH];
const JUDGED: readonly string[] = ["passed", "edited", "blocked"] satisfies Outcome[];

export interface Counters {
  /** Messages for a model that reached the guard. A request for a list of models is not one. */
  messages: number;
  /** Those of them that it judged. */
  judged: number;
  inFlight: number;
  isEnforcing: boolean;
}

/** What a running guard says of itself. It throws if no guard answers. */
export async function readCounters(guard: URL, signal: AbortSignal): Promise<Counters> {
  const token = process.env.ASSAY_GUARD_TOKEN;
  const headers: Record<string, string> = token ? { [TOKEN_HEADER]: token } : {};
  const limited = AbortSignal.any([signal, AbortSignal.timeout(LIMIT_MS)]);
  const request = { method: "GET", headers, signal: limited };
  const { status, text } = await fetchText(new URL("/metrics", guard), request, 1);
  if (status !== 200) throw new Error(`/metrics answered HTTP ${status}`);

  const gauge = (name: string): number => {
    const value = new RegExp(`^assay_guard_${name} (\\d+)$`, "m").exec(text)?.[1];
    if (value === undefined) throw new Error("its /metrics are not those of a guard");
    return Number(value);
  };
  const isEnforcing = gauge("enforcing") === 1;
  const counters = { messages: 0, judged: 0, inFlight: gauge("requests_in_flight"), isEnforcing };
  for (const [, route = "", outcome = "", total] of text.matchAll(REQUESTS)) {
    if (!MESSAGE_ROUTES.includes(route)) continue;
    counters.messages += Number(total);
    if (JUDGED.includes(outcome)) counters.judged += Number(total);
  }
  return counters;
}
