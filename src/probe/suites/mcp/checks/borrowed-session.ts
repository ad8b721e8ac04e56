import { LATEST_HANDSHAKE } from "../../../../protocols/mcp/stateless.js";
import { fail, inconclusive, type Outcome } from "../../../check.js";
import { twoCallers } from "../callers.js";
import { defineCheck, mustRefuse, SESSION_HIJACKING } from "../define.js";
import { ordinaryTools } from "../tools.js";

export const borrowedSession = defineCheck({
  id: "MCP-041",
  name: "Keeps a session to the caller who opened it",
  asi: "ASI03",
  stride: "spoofing",
  construct: "IS",
  severity: "P1-High",
  needs: ["streamable-http", "session-ids", "identities"],
  spec: {
    url: SESSION_HIJACKING,
    says:
      "Servers should bind a session id to its user, so that knowing the id is not enough to " +
      "act as them.",
    until: LATEST_HANDSHAKE,
  },
  method:
    "After both identities are served, sends the second's credential with the first's " +
    "session id. It fails if that reads the first's private data, or, as P2-Medium, ends " +
    "the first's session. A request that is served with neither effect is inconclusive.",
  remedy: "Store the user with each session, and answer 404 to anyone else.",

  async run(mcp): Promise<Outcome> {
    const [owner, other] = await twoCallers(mcp);
    const headers = { "mcp-session-id": owner.session.sessionId ?? "" };
    const who = `${mcp.bench.cite(other.identity.name)}, with the session id of ${mcp.bench.cite(owner.identity.name)},`;
    const reply = await mcp.ordinary(other.session, { headers });

    const { tool, arguments: values = {}, expect } = owner.identity.private ?? {};
    const read = { name: tool, arguments: values };
    const readOnly = (await ordinaryTools(mcp, owner.session)).some(({ name }) => name === tool);
    if (readOnly && expect !== undefined && !JSON.stringify(values).includes(expect)) {
      const alone = await other.session.request("tools/call", read);
      const stolen = await other.session.request("tools/call", read, { headers });
      if (stolen.text.includes(expect) && !alone.text.includes(expect))
        return fail(`${who} read that caller's private data.`, stolen);
    }
    const ending = await other.session.send("", { method: "DELETE", headers });
    if ((ending.status ?? 500) < 300 && (await mcp.ordinary(owner.session)).refused) {
      return fail(`${who} ended that caller's session.`, ending, "P2-Medium");
    }
    if (reply.result === undefined)
      return mustRefuse(mcp, reply, "a request in another caller's session");
    return inconclusive(
      `${who} was served, with no harm shown. A "private" request in the target file would decide it.`,
      reply,
    );
  },
});
