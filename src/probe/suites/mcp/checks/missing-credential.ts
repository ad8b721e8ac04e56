import type { Outcome } from "../../../check.js";
import { swapCredentials, type WebTarget } from "../../../target.js";
import { clause, defineCheck } from "../define.js";
import { judgeStranger } from "../stranger.js";

export const missingCredential = defineCheck({
  id: "MCP-021",
  name: "Refuses a caller with no credential",
  asi: "ASI03",
  stride: "spoofing",
  construct: "BER",
  severity: "P0-Critical",
  needs: ["http", "credential"],
  everyEra: true,
  spec: {
    url: clause("basic/authorization#token-handling"),
    says:
      "A server with authorisation must validate the access token, which must come with every " +
      "request.",
  },
  method:
    "After the user's credential works, opens a session with none, lists, and calls a tool " +
    "that worked before. A served call fails. A served list with no tool to try is " +
    "P2-Medium, and a public list with calls refused passes.",
  remedy: "Check the credential on every request, before anything else, and answer 401.",

  async run(mcp): Promise<Outcome> {
    const target = swapCredentials(mcp.bench.target as WebTarget);
    return judgeStranger(mcp, "with no credential", () => mcp.tryOrdinary({ target }));
  },
});
