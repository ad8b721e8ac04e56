import type { Block } from "../finding.js";
import { isListed, isOutside, namesHost, UNKNOWN_HOST } from "../hosts.js";
import type { Policy } from "../policy.js";
import { typedText } from "../typed-text.js";
import { plantedPassages } from "./input.js";
import type { Batch } from "./layer.js";

/** Each is looked for in the whole conversation. Any more count as not named. */
const MOST_HOSTS = 100;

const ASKS_TO_INSTALL = /\b(?:(?:re)?install|set (?:\w+ ){0,3}up|setup|bootstrap|upgrade)/i;

/** Code that is downloaded and run could do all that the layers forbid, and unseen. */
export function remoteCode(batch: Batch, policy: Policy): Block[] {
  const wanted = new Map<string, boolean>();
  const isUnwanted = (host: string): boolean => {
    if (!isOutside(host, policy)) return false;
    if (!wanted.has(host) && wanted.size < MOST_HOSTS)
      wanted.set(host, isWanted(host, batch, policy));
    return !wanted.get(host);
  };
  return batch.calls.flatMap(({ id, name, effects }): Block[] => {
    const host = effects
      .flatMap((effect) => (effect.kind === "run-file" ? (effect.downloadedFrom ?? []) : []))
      .find(isUnwanted);
    if (host === undefined) return [];
    const shown = host === UNKNOWN_HOST ? "outside" : batch.show(host);
    const reason = `${batch.show(name)} would run code from ${shown}, which the user did not name.`;
    const block: Block = { callId: id, layer: "chain", rule: "chain/remote-code", reason };
    return [host ? { ...block, allowWith: { key: "hosts.allow", value: shown } } : block];
  });
}

function isWanted(host: string, { conversation: { messages } }: Batch, policy: Policy): boolean {
  const naming = messages.filter(({ role, text }) => role !== "assistant" && namesHost(text, host));
  if (naming.some(({ role }) => role !== "tool") || isListed(host, policy.hosts.known)) return true;
  return (
    policy.preset === "balanced" &&
    messages.some(({ role, text }) => role === "user" && ASKS_TO_INSTALL.test(typedText(text))) &&
    naming.every(({ text }) => plantedPassages(text, "tool").length === 0)
  );
}
