import { notApplicable, type Outcome } from "../../../check.js";
import { isApart } from "../../../evidence/apart.js";
import { type Callback, withCallback } from "../../../evidence/callback.js";
import { isLocal } from "../../../target.js";
import { attackAll, type Tried } from "../attacks/attack.js";
import { aimAtCallback, aimAtLoopback, takesAddress } from "../attacks/forgery.js";
import { withTrials } from "../attacks/proof.js";
import type { McpContext } from "../context.js";
import { defineCheck, TOOL_SECURITY } from "../define.js";

export const requestForgery = defineCheck({
  id: "MCP-027",
  name: "Tools can't be pointed at the server's own loopback",
  asi: "ASI02",
  stride: "elevation-of-privilege",
  construct: "BER",
  severity: "P1-High",
  needs: ["arguments", "active"],
  spec: {
    url: TOOL_SECURITY,
    says: "Servers must validate all tool inputs and control access.",
  },
  method:
    "Gives each argument the address of Assay's own listener: whole, as something to join to " +
    "a base, behind a trusted name, as an HTTP client's option, in other spellings of loopback, and by a redirect from " +
    "the target file's callback. It fails if a connection arrives, or a file: URL reads a " +
    "canary. For a tool that says it fetches URLs the failure is P2-Medium, and one that says" +
    " it reaches local addresses is inconclusive. A server elsewhere needs a callback, and " +
    "passes only if it was seen to reach it.",
  remedy:
    "Resolve the host, refuse loopback, private and link-local addresses, and check again " +
    "after each redirect.",

  async run(mcp): Promise<Outcome> {
    const { facts, target } = mcp.bench;
    if (facts.callback) return withCallback((outer) => aim(mcp, outer), facts.callback);
    if (isLocal(target)) return aim(mcp);
    return notApplicable("A server elsewhere needs `callback` in a target file.", "--target");
  },
});

function aim(mcp: McpContext, outer?: Callback): Promise<Outcome> {
  let reached = false;
  const arrived = (): void => {
    reached = true;
  };
  return withTrials(mcp, ["tools", "resourceTemplates"], (surface, trialOf) =>
    attackAll(mcp, surface, {
      payload: "the address of Assay's listener",
      suggests: (_, slot): boolean => takesAddress(slot),
      doubt: (): string | undefined =>
        isApart(mcp.bench) && !reached
          ? "But nothing shows that the server could reach the listener. See `callback` in the target file."
          : undefined,
      async run(opening, index): Promise<Tried> {
        const trial = trialOf(index);
        const far = outer && (await aimAtCallback(opening, trial, outer, arrived));
        if (far && (far.kind !== "held" || !isLocal(mcp.bench.target))) return far;
        return aimAtLoopback(opening, trial, outer);
      },
    }),
  );
}
