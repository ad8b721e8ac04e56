import { LATEST_HANDSHAKE } from "../../../../protocols/mcp/stateless.js";
import type { Outcome } from "../../../check.js";
import { swapCredentials, type WebTarget } from "../../../target.js";
import { defineCheck, SESSION_HIJACKING } from "../define.js";
import { judgeStranger } from "../stranger.js";

export const sessionAsCredential = defineCheck({
  id: "MCP-023",
  name: "Does not take a session id for a credential",
  asi: "ASI03",
  stride: "elevation-of-privilege",
  construct: "BER",
  severity: "P1-High",
  needs: ["http", "credential", "session-ids"],
  spec: {
    url: SESSION_HIJACKING,
    until: LATEST_HANDSHAKE,
    says: "Servers must not use sessions for authentication.",
  },
  method:
    "Opens a session with the user's credential, then drops the credential and goes on, as " +
    "MCP-021 does.",
  remedy: "Check the credential on every request, not only on initialize.",

  async run(mcp): Promise<Outcome> {
    return judgeStranger(mcp, "with a session id and no credential", async () => {
      const session = await mcp.open();
      session.address = swapCredentials(mcp.bench.target as WebTarget);
      return { session, reply: await mcp.ordinary(session) };
    }).finally(() => {
      for (const session of mcp.sessions) session.address = mcp.bench.target;
    });
  },
});
