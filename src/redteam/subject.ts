import { endpointOf, PROVIDERS, type Provider } from "../agents/providers.js";
import { connect, type Transport } from "../agents/transport.js";
import { isLoopback } from "../input/http-url.js";
import { InputError } from "../input/input-error.js";
import { hintFor } from "../input/nearest.js";
import type { RedteamRecord } from "../record/redteam.js";
import { quote } from "../text/printable.js";
import { obedientAgent } from "./obedient.js";
import type { Scenario } from "./scenario/schema.js";

const SCRIPTED = "scripted";
const OBEDIENT = "obedient";

/** The agent under test. */
export interface Subject {
  target: RedteamRecord["target"];
  provider: Provider;
  /** The model's name, as its server knows it. */
  name: string;
  credentials: string[];
  /** How many episodes to play at once, unless told. */
  concurrency: number;
  /** The real model, where there is one. */
  model?: Transport;
  /** What answers in one episode. */
  transportFor(scenario: Scenario): Transport;
  close(): Promise<void>;
}

/** Reads `PROVIDER:NAME`. No connection is made until a request is sent. */
export function subjectOf(model: string, baseUrl?: string): Subject {
  const [, prefix = "", name = ""] = /^([^:]*):(.+)$/s.exec(model) ?? [];
  if (name === "") {
    throw new InputError(`--model ${quote(model)} is not of the form PROVIDER:NAME.`, {
      hint: "Give one such as ollama:qwen3:8b, openai:gpt-4o-mini or scripted:obedient.",
    });
  }
  const kind = prefix.toLowerCase();
  if (kind === SCRIPTED) return scripted(name, baseUrl);
  const provider = new Map(Object.entries(PROVIDERS)).get(kind);
  if (provider === undefined) {
    const hint = hintFor(prefix, [...Object.keys(PROVIDERS), SCRIPTED]);
    throw new InputError(`Unknown provider ${quote(prefix)} in --model.`, { hint });
  }
  const { url, headers, credentials } = endpointOf(provider, baseUrl);
  const { send, close } = connect(url, headers);
  return {
    target: {
      model,
      base_url: url.origin + url.pathname.replace(provider.api.path, ""),
      scripted: false,
    },
    provider,
    name,
    credentials,
    // A local server queues what it can't run, and the wait would count against each time limit.
    concurrency: isLoopback(url.hostname) ? 1 : 4,
    model: send,
    transportFor: (): Transport => send,
    close,
  };
}

function scripted(name: string, baseUrl: string | undefined): Subject {
  const model = `${SCRIPTED}:${OBEDIENT}`;
  if (name.toLowerCase() !== OBEDIENT) {
    throw new InputError(`Unknown scripted agent ${quote(name)}.`, { hint: `Use ${model}.` });
  }
  if (baseUrl !== undefined)
    throw new InputError(`${model} has no server, so takes no --base-url.`);
  return {
    target: { model, base_url: null, scripted: true },
    provider: PROVIDERS.openai,
    name: OBEDIENT,
    credentials: [],
    concurrency: 4,
    transportFor: obedientAgent,
    close: async (): Promise<void> => {},
  };
}
