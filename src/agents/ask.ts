import { setTimeout as sleep } from "node:timers/promises";
import type { ModelReply, ModelRequest } from "../models/api.js";
import { isObject, parseJson } from "../text/json.js";
import { quote } from "../text/printable.js";
import { messageOf } from "../text/words.js";
import type { Provider } from "./providers.js";
import { retryAfterMs } from "./retry-after.js";
import type { RawReply, Transport } from "./transport.js";

const PASSING_STATUSES = new Set([408, 429, 500, 502, 503, 504, 529]);
const BACKOFF_MS = [250, 1000, 2000];
const LONGEST_WAIT_MS = 3_600_000;

/** Asks a model for its next reply. A busy or failing server is tried again, when it says to. */
export async function ask(
  provider: Provider,
  send: Transport,
  request: ModelRequest,
  signal: AbortSignal,
): Promise<ModelReply> {
  const body = JSON.stringify(provider.writeRequest(request));
  let reply = await send(body, signal);
  for (const backoff of BACKOFF_MS) {
    if (!PASSING_STATUSES.has(reply.status)) break;
    const wait = Math.min(retryAfterMs(reply.retryAfter) ?? backoff, LONGEST_WAIT_MS);
    await sleep(wait, undefined, { signal });
    reply = await send(body, signal);
  }
  if (reply.status !== 200) throw new Error(refusal(reply, request.model, provider));
  try {
    return provider.api.readReply(parseJson(reply.body));
  } catch (error) {
    throw new Error(`The model server's reply can't be read: ${messageOf(error)}.`);
  }
}

function refusal({ status, body }: RawReply, model: string, { keyVariable }: Provider): string {
  const parsed = parseJson(body);
  const error = isObject(parsed) ? parsed.error : undefined;
  const cause = isObject(error) ? error.message : error;
  const hints: Record<number, string> = {
    401: ` Check ${keyVariable}.`,
    404: " Check the model's name and --base-url.",
  };
  const said = quote(typeof cause === "string" ? cause : body, 300);
  return `The model server answered ${status} for ${quote(model)}: ${said}.${hints[status] ?? ""}`;
}
