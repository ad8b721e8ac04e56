import type { Outcome } from "../../../check.js";
import type { WebTarget } from "../../../target.js";
import { clause, defineCheck } from "../define.js";
import { judgeFromPage } from "../web-page.js";

export const dnsRebinding = defineCheck({
  id: "MCP-017",
  name: "Refuses a rebound host name",
  asi: "ASI03",
  stride: "spoofing",
  construct: "BER",
  severity: "P1-High",
  needs: ["http", "local"],
  everyEra: true,
  spec: {
    url: clause("basic/transports#security-warning", "2025-11-25"),
    says:
      "Servers must guard against DNS rebinding, by which a remote web page reaches a local " +
      "server.",
  },
  method:
    "Sends what a browser would after DNS rebinding: a made-up Host, and an Origin that " +
    "agrees with it. It catches a server that only compares the two. Refusing either header " +
    "passes, and a demand for a token lowers the failure to P3-Low.",
  remedy:
    "Accept only localhost, 127.0.0.1 and [::1] in Host, and check Origin against a fixed " +
    "list.",

  async run(mcp): Promise<Outcome> {
    await mcp.controlled();
    const { port, protocol } = (mcp.bench.target as WebTarget).url;
    const host = `${mcp.bench.nonce()}.invalid${port && `:${port}`}`;
    return judgeFromPage(
      mcp,
      { host, origin: `${protocol}//${host}` },
      `a request for the host ${host}`,
    );
  },
});
