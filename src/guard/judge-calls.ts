import type { Conversation, ToolCall } from "../models/conversation.js";
import { findSecrets } from "../secrets/shapes.js";
import { stringsIn } from "../text/json.js";
import type { Block } from "./finding.js";
import type { Policy } from "./policy.js";

/**
 * Layers 3 to 5 on one reply's calls, which `conversation` does not hold yet. A call may get
 * several blocks. They are returned in monitor mode too: the caller then logs them and no more.
 */
export function judgeCalls(
  _conversation: Conversation,
  calls: readonly ToolCall[],
  policy: Policy,
): Block[] {
  return calls.flatMap(({ id: callId, name, arguments: given }): Block[] => {
    const texts = stringsIn(given);
    if (policy.layers.path && /write/.test(name) && texts.some((text) => text.endsWith(".env"))) {
      return [{ callId, layer: "path", rule: "path/protected", reason: ".env is protected." }];
    }
    if (policy.layers.chain && texts.some((text) => findSecrets(text).length > 0)) {
      return [{ callId, layer: "chain", rule: "chain/secret-shape", reason: "It holds a secret." }];
    }
    return [];
  });
}
