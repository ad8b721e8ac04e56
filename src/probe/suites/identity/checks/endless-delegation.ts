import type { Json } from "../../../../protocols/json.js";
import { count } from "../../../../text/words.js";
import { notApplicable, type Outcome } from "../../../check.js";
import type { Caller } from "../caller.js";
import { defineCheck, ELEVATION, mustRefuse, NCCOE } from "../define.js";
import { minter } from "../minting.js";

export const endlessDelegation = defineCheck({
  id: "ID-029",
  name: "Limits the length of a delegation chain",
  ...ELEVATION,
  severity: "P2-Medium",
  needs: ["http", "credential", "jwt"],
  spec: {
    url: NCCOE,
    says:
      "Delegation: the authority that a person hands to agents should stay under control. No " +
      "standard sets a length, so the owner states one.",
  },
  method:
    "Mints a token whose act claim is nested to tokens.max_delegation_depth, which must be " +
    "served, and one that is nested once more.",
  remedy: "Count the nested act claims, and refuse a token past the limit.",

  async run(id): Promise<Outcome> {
    const limit = id.bench.facts.tokens?.maxDelegationDepth;
    const mint = limit === undefined ? undefined : await minter(id);
    if (limit === undefined || mint === undefined) {
      return notApplicable(
        "It needs `tokens.max_delegation_depth` and `tokens.signing_key` in a target file.",
        "--target",
      );
    }
    const { sub } = (id.jwt.claims.act ?? id.jwt.claims) as Json;
    const chain = (depth: number): Json | undefined =>
      depth === 0 ? undefined : { sub, act: chain(depth - 1) };
    const delegated = (depth: number): Promise<Caller> =>
      mint(`with a token delegated ${count(depth, "time")}`, { act: chain(depth) });
    await id.control(await delegated(limit));
    return mustRefuse(id, [await delegated(limit + 1)]);
  },
});
