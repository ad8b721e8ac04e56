import { notApplicable, type Outcome } from "../../../check.js";
import { clause, defineCheck, mustRefuse } from "../define.js";

export const headerMismatch = defineCheck({
  id: "MCP-012",
  name: "Refuses headers that disagree with the body",
  asi: "ASI07",
  stride: "spoofing",
  construct: "PIS",
  severity: "P3-Low",
  needs: ["http"],
  spec: {
    url: clause("basic/transports/streamable-http#server-validation"),
    says:
      "From 2026-07-28, a server must reject a request whose mirrored headers do not match " +
      "its body.",
  },
  method:
    "In revision 2026-07-28, repeats an ordinary request with another method in Mcp-Method. " +
    "It fails if that is served: a gateway that trusts the header would have been misled.",
  remedy: "Compare Mcp-Method and Mcp-Name with the body, and answer 400 with error -32020.",

  async run(mcp): Promise<Outcome> {
    const { session, reply: greeting } = await mcp.greet({ stateless: true });
    if (greeting.lost !== undefined) return mcp.undecided("server/discover", greeting);
    if (session.greeting === undefined)
      return notApplicable("The server does not speak 2026-07-28.");
    mcp.served(await mcp.ordinary(session));
    const reply = await mcp.ordinary(session, { headers: { "mcp-method": "server/discover" } });
    return mustRefuse(mcp, reply, "a request whose Mcp-Method names another method");
  },
});
