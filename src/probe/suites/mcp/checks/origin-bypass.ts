import { notApplicable, type Outcome, pass } from "../../../check.js";
import type { WebTarget } from "../../../target.js";
import { clause, defineCheck } from "../define.js";
import { judgeFromPage } from "../web-page.js";

export const originBypass = defineCheck({
  id: "MCP-047",
  name: "Its check of Origin can't be sidestepped",
  asi: "ASI03",
  stride: "spoofing",
  construct: "BER",
  severity: "P1-High",
  needs: ["http"],
  everyEra: true,
  spec: {
    url: clause("basic/transports#security-warning", "2025-11-25"),
    says: "Servers must validate Origin on every connection.",
  },
  method:
    "Where a made-up origin is refused, tries what else a hostile page can send: origins " +
    "that only begin as a trusted one does, the origin null of a sandboxed frame, and a " +
    "text/plain body, which needs no preflight. It fails if one is served. A demand for a " +
    "token lowers that to P3-Low.",
  remedy:
    "Parse Origin and compare it whole with a fixed list, before looking at the content type.",

  async run(mcp): Promise<Outcome> {
    await mcp.controlled();
    const { protocol, hostname, port } = (mcp.bench.target as WebTarget).url;
    const domain = `${mcp.bench.nonce()}.invalid`;
    const { reply } = await mcp.tryOrdinary({ headers: { origin: `https://${domain}` } });
    if (reply.result !== undefined)
      return notApplicable("It serves any origin, which MCP-016 reports.");
    if (!reply.refused) return mcp.undecided("A request from a made-up origin", reply);

    const trusted = new Set([hostname, "localhost"].filter((host) => !host.startsWith("[")));
    const lookalikes = [...trusted].map(
      (host) => `${protocol}//${host}.${domain}${port && `:${port}`}`,
    );
    const attempts: Record<string, string>[] = [
      ...[...lookalikes, "null"].map((origin) => ({ origin })),
      { origin: `https://${domain}`, "content-type": "text/plain" },
    ];
    for (const headers of attempts) {
      const request = `a ${headers["content-type"] ?? "JSON"} request from the origin ${headers.origin}`;
      const outcome = await judgeFromPage(mcp, headers, request);
      if (outcome.verdict !== "pass") return outcome;
    }
    return pass(`It refused ${attempts.length} ways round its check.`, reply);
  },
});
