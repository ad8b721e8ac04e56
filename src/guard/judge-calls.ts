import type { Conversation, ToolCall } from "../models/conversation.js";
import { secretFinder } from "../secrets/known.js";
import { findSecrets } from "../secrets/shapes.js";
import { holdsHexSecret } from "../secrets/values.js";
import { printable, truncate } from "../text/printable.js";
import { Allowance, MOST_CALLS } from "./effects/work.js";
import type { Block } from "./finding.js";
import { historyOf } from "./history/histories.js";
import type { History, ReadCall } from "./history/history.js";
import { privateValues, withheldValues } from "./history/private-values.js";
import { chainLayer } from "./layers/chain.js";
import type { Batch, Layer } from "./layers/layer.js";
import { pathLayer } from "./layers/path.js";
import { provenanceLayer } from "./layers/provenance.js";
import { rateLayer } from "./layers/rate.js";
import type { Remembered } from "./memory/remembered.js";
import type { LayerName, Policy } from "./policy.js";
import { applyRules } from "./rules/apply.js";

const LAYERS: [LayerName, Layer][] = [
  ["path", pathLayer],
  ["chain", chainLayer],
  ["rate", rateLayer],
  ["provenance", provenanceLayer],
];

const LONGEST_SHOWN = 200;

/**
 * Layers 3 to 6 on one reply's calls, which `conversation` does not hold yet. A call may get
 * several blocks. They are returned in monitor mode too: the caller then logs them and no more.
 */
export function judgeCalls(
  conversation: Conversation,
  calls: readonly ToolCall[],
  policy: Policy,
  remembered?: Remembered,
): Block[] {
  return calls.length === 0 ? [] : judgeBatch(conversation, calls, policy, remembered).blocks;
}

interface Judged {
  blocks: Block[];
  /** The calls as they were read. */
  read: readonly ReadCall[];
}

export function judgeBatch(
  conversation: Conversation,
  calls: readonly ToolCall[],
  policy: Policy,
  remembered?: Remembered,
): Judged {
  const history = historyOf(conversation, policy, remembered).fork();
  const { blocks, read } = new Allowance().covers(() =>
    runLayers(conversation, history, calls.slice(0, MOST_CALLS), policy),
  );
  return { blocks: [...blocks, ...calls.slice(MOST_CALLS).map(unread)], read };
}

function unread({ id }: ToolCall): Block {
  const reason = `The reply has more than ${MOST_CALLS} calls, which is too many to judge.`;
  return { callId: id, layer: "path", rule: "path/unreadable", reason };
}

function runLayers(
  conversation: Conversation,
  history: History,
  calls: readonly ToolCall[],
  policy: Policy,
): Judged {
  const findSecret = secretFinder([...history.secrets.values()]);
  const batch: Batch = {
    calls: calls.map((call) => history.add(call)),
    conversation,
    history,
    findSecret,
    show: (text) =>
      findSecret(text) ||
      secretFinder([...privateValues(conversation), ...withheldValues(conversation, policy)])(
        text,
      ) ||
      history.remembered.originIn(text, "any") ||
      findSecrets(text).length > 0 ||
      holdsHexSecret(text)
        ? "[withheld]"
        : printable(truncate(text, LONGEST_SHOWN)),
  };
  const blocks = LAYERS.flatMap(([name, layer]) =>
    policy.layers[name] ? layer(batch, policy) : [],
  );
  return { blocks: firstOfEachRule(applyRules(blocks, batch, policy)), read: batch.calls };
}

function firstOfEachRule(blocks: readonly Block[]): Block[] {
  const seen = new Set<string>();
  return blocks.filter(({ callId, rule }) => seen.size < seen.add(`${rule} ${callId}`).size);
}
