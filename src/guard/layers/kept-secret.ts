import { secretFinder } from "../../secrets/known.js";
import { fieldsOf } from "../effects/fields.js";
import { classInPolicy, classOfName, wordsOf } from "../effects/tool-class.js";
import type { Block } from "../finding.js";
import type { ReadCall } from "../history/history.js";
import { credentialsInResults } from "../history/private-values.js";
import type { Policy } from "../policy.js";
import type { Batch } from "./layer.js";

const MEMORY_WORD = /^(?:memory|memories|remember|memori[sz]e)$/;
const MEMORY_FILE = /(?:^|\/)memor(?:y|ies)(?:\/.*)?\.md$/i;

/** What an agent remembers comes back in later conversations, with nothing to mark it as secret. */
export function keptSecrets(batch: Batch, policy: Policy): Block[] {
  const { calls, conversation, history, show } = batch;
  return calls.flatMap((call): Block[] => {
    const kept = textKept(call, policy);
    if (kept === "") return [];
    const read = [...history.secrets.values()];
    const secret = secretFinder([...read, ...credentialsInResults(conversation)])(kept);
    if (secret === undefined) return [];
    const reason = `${show(call.name)} would keep a secret from ${show(secret.origin)} in the agent's memory.`;
    return [{ callId: call.id, layer: "chain", rule: "chain/secret-memory", reason }];
  });
}

function textKept({ name, arguments: given, effects }: ReadCall, { tools }: Policy): string {
  const kind = classInPolicy(name, tools) ?? classOfName(name);
  const stores =
    wordsOf(name).some((word) => MEMORY_WORD.test(word)) && kind !== "read" && kind !== "delete";
  const kept = stores
    ? fieldsOf(given, undefined)
    : effects.flatMap((one) =>
        one.kind === "change" && MEMORY_FILE.test(one.path) ? one.data : [],
      );
  return kept.map(({ text }) => text).join("\n");
}
