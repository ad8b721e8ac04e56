import { LATEST_HANDSHAKE } from "../../../../protocols/mcp/stateless.js";
import { notApplicable, type Outcome } from "../../../check.js";
import { clause, defineCheck, mustRefuse } from "../define.js";

export const endedSession = defineCheck({
  id: "MCP-020",
  name: "Refuses a session that has ended",
  asi: "ASI03",
  stride: "spoofing",
  construct: "BER",
  severity: "P2-Medium",
  needs: ["streamable-http", "session-ids"],
  spec: {
    url: clause("basic/transports#session-management", "2025-11-25"),
    says: "Once a session is terminated, a request with its id must get 404.",
    since: "2025-03-26",
    until: LATEST_HANDSHAKE,
  },
  method:
    "Ends a working session with DELETE, and uses it again. It fails if the server agreed " +
    "to end it and still serves it. A server need not allow DELETE.",
  remedy: "Forget the session on DELETE, or answer DELETE with 405.",

  async run(mcp): Promise<Outcome> {
    const { session } = await mcp.controlled();
    const ending = await session.send("", { method: "DELETE" });
    if (ending.refused) return notApplicable("The server does not let a client end a session.");
    if ((ending.status ?? 500) >= 300) return mcp.undecided("Ending the session", ending);
    return mustRefuse(mcp, await mcp.ordinary(session), "a request in a session that it had ended");
  },
});
