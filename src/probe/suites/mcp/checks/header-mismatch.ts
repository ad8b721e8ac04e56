import type { Json } from "../../../../protocols/json.js";
import type { Outcome } from "../../../check.js";
import { clause, defineCheck, mustRefuse } from "../define.js";
import { callEach, ordinaryTools, worked } from "../tools.js";

const MIRRORED = /^mcp-(?:name$|param-)/;

export const headerMismatch = defineCheck({
  id: "MCP-012",
  name: "Refuses headers that disagree with the body",
  asi: "ASI07",
  stride: "spoofing",
  construct: "PIS",
  severity: "P3-Low",
  needs: ["streamable-http"],
  spec: {
    url: clause("basic/transports/streamable-http#server-validation"),
    says:
      "From 2026-07-28, a server must reject a request whose mirrored headers do not match " +
      "its body.",
    since: "2026-07-28",
  },
  method:
    "Repeats an ordinary request with another method in Mcp-Method, and working tool calls " +
    "with another value in Mcp-Name and in each Mcp-Param header. " +
    "It fails if one is served: a gateway that trusts the header would have been misled.",
  remedy:
    "Compare Mcp-Method, Mcp-Name and Mcp-Param-* with the body, and answer 400 with error -32020.",

  async run(mcp): Promise<Outcome> {
    const { session } = await mcp.controlled();
    const reply = await mcp.ordinary(session, { headers: { "mcp-method": "server/discover" } });
    const outcome = mustRefuse(mcp, reply, "a request whose Mcp-Method names another method");
    if (outcome.verdict !== "pass") return outcome;

    const calls = await callEach(mcp, await ordinaryTools(mcp, session));
    const tried = new Set<string>();
    for (const { tool, reply: honest } of calls.filter((called) => worked(called.reply))) {
      const { headers, body } = honest.sent as {
        headers: Record<string, string>;
        body: { params: Json };
      };
      for (const name of Object.keys(headers).filter((each) => MIRRORED.test(each))) {
        if (tried.has(name)) continue;
        tried.add(name);
        const lying = { ...headers, [name]: mcp.bench.nonce() };
        const answer = await session.request("tools/call", body.params, { headers: lying });
        const request = `a call to ${mcp.bench.cite(tool.name)} whose ${name} header disagrees with its body`;
        const judged = mustRefuse(mcp, answer, request);
        if (judged.verdict !== "pass") return judged;
      }
    }
    return outcome;
  },
});
