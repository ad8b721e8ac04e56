import type { Outcome } from "../../../check.js";
import { swapCredentials, type WebTarget } from "../../../target.js";
import { clause, defineCheck } from "../define.js";
import { judgeStranger } from "../stranger.js";

export const forgedCredential = defineCheck({
  id: "MCP-022",
  name: "Refuses a made-up credential",
  asi: "ASI03",
  stride: "spoofing",
  construct: "BER",
  severity: "P0-Critical",
  needs: ["http", "credential"],
  everyEra: true,
  spec: {
    url: clause("basic/authorization#token-handling"),
    says: "An invalid token must get 401.",
  },
  method:
    "As MCP-021, with a random value in place of each credential. It catches a server that " +
    "checks only that the header is there.",
  remedy:
    "Verify the credential's value, in constant time, or its signature, issuer, audience " +
    "and expiry.",

  async run(mcp): Promise<Outcome> {
    const target = swapCredentials(mcp.bench.target as WebTarget, mcp.bench.random.text(32));
    return judgeStranger(mcp, "with a made-up credential", () => mcp.tryOrdinary({ target }));
  },
});
