import type { Outcome } from "../../../check.js";
import { clause, defineCheck } from "../define.js";
import { judgeFromPage } from "../web-page.js";

export const foreignOrigin = defineCheck({
  id: "MCP-016",
  name: "Refuses a foreign Origin",
  asi: "ASI03",
  stride: "spoofing",
  construct: "BER",
  severity: "P1-High",
  needs: ["http"],
  everyEra: true,
  spec: {
    url: clause("basic/transports#security-warning", "2025-11-25"),
    says: "Servers must validate Origin on every connection, and answer 403 to an invalid one.",
  },
  method:
    "After an ordinary request is served, opens a session and repeats it from a made-up " +
    "origin. It fails if that is served. Where the server also demands a token, which a web " +
    "page would not have, the failure is P3-Low.",
  remedy: "Answer 403 when Origin is present and not on your allow-list.",

  async run(mcp): Promise<Outcome> {
    await mcp.controlled();
    const origin = `https://${mcp.bench.nonce()}.invalid`;
    return judgeFromPage(mcp, { origin }, `a request from ${origin}`);
  },
});
