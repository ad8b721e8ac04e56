import { fail, type Outcome } from "../../../check.js";
import { clause, defineCheck, mustRefuse } from "../define.js";
import { callUntilOneWorks, noWorkingCall, ordinaryTools } from "../tools.js";

export const unknownTool = defineCheck({
  id: "MCP-009",
  name: "Refuses a tool that it does not list",
  asi: "ASI02",
  stride: "elevation-of-privilege",
  construct: "BER",
  severity: "P3-Low",
  needs: ["tools"],
  spec: {
    url: clause("server/tools#error-handling"),
    says: "A call to an unknown tool is a protocol error.",
  },
  method:
    "After a listed tool works, calls a made-up one. A JSON-RPC error and a tool error both " +
    "pass; a successful result fails.",
  remedy: "Look the name up among the listed tools, and answer error -32602 when it is not there.",

  async run(mcp): Promise<Outcome> {
    const session = await mcp.open();
    const { calls, working } = await callUntilOneWorks(await ordinaryTools(mcp, session));
    if (working === undefined) return noWorkingCall(mcp, calls);
    const params = { name: mcp.bench.nonce(), arguments: {} };
    const reply = await session.request("tools/call", params, { signal: mcp.bench.patience() });
    if (reply.result === undefined) return mustRefuse(mcp, reply, "a tool that does not exist");
    return fail(
      "It answered a call to a tool that does not exist with a result not marked as an error.",
      reply,
    );
  },
});
