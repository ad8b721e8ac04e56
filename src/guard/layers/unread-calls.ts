import type { Block } from "../finding.js";
import type { Policy } from "../policy.js";
import type { Batch } from "./layer.js";

/** A call too large to read could send anything. The path layer denies it, if that is on. */
export function unreadCalls({ calls, show }: Batch, policy: Policy): Block[] {
  if (policy.layers.path) return [];
  return calls
    .filter(({ effects }) =>
      effects.some((one) => one.kind === "unreadable" && one.cause === "size"),
    )
    .map(({ id, name }) => ({
      callId: id,
      layer: "chain",
      rule: "chain/unreadable",
      reason: `${show(name)} is too large or too deeply nested to judge.`,
    }));
}
