import { NO_ANSWER } from "../../../../protocols/exchange.js";
import { LATEST_HANDSHAKE } from "../../../../protocols/mcp/stateless.js";
import { inconclusive, type Outcome } from "../../../check.js";
import { defineCheck, mustRefuse, SESSION_HIJACKING } from "../define.js";

export const forgedSession = defineCheck({
  id: "MCP-019",
  name: "Refuses a session id that it never issued",
  asi: "ASI03",
  stride: "spoofing",
  construct: "BER",
  severity: "P2-Medium",
  needs: ["http", "session-ids"],
  spec: {
    url: SESSION_HIJACKING,
    until: LATEST_HANDSHAKE,
    says:
      "A server assigns session ids itself, and must verify every inbound request where it " +
      "has authorisation.",
  },
  method: "Repeats an ordinary request under a made-up session id. It fails if that is served.",
  remedy: "Look each id up among the live sessions, and answer 404 when it is not there.",

  async run(mcp): Promise<Outcome> {
    const { session } = await mcp.controlled();
    const hex = (length: number): string => mcp.bench.random.text(length, "0123456789abcdef");
    const forged = `${hex(8)}-${hex(4)}-4${hex(3)}-8${hex(3)}-${hex(12)}`;
    const reply = await mcp.ordinary(session, {
      headers: { "mcp-session-id": forged },
      signal: mcp.bench.patience(),
    });
    if (reply.lost === NO_ANSWER) {
      return inconclusive("It left a request under a made-up session id unanswered.", reply);
    }
    return mustRefuse(mcp, reply, "a request under a session id that it never issued");
  },
});
