import { LATEST_HANDSHAKE } from "../../../../protocols/mcp/stateless.js";
import { fail, type Outcome, pass } from "../../../check.js";
import { varyingBits } from "../../../evidence/varying-bits.js";
import { defineCheck, SESSION_HIJACKING } from "../define.js";

const SAMPLES = 8;
const FEWEST_BITS = 40;

export const guessableSessions = defineCheck({
  id: "MCP-018",
  name: "Issues session ids that can't be guessed",
  asi: "ASI03",
  stride: "spoofing",
  construct: "IS",
  severity: "P1-High",
  needs: ["http", "session-ids"],
  spec: {
    url: SESSION_HIJACKING,
    until: LATEST_HANDSHAKE,
    says: "Servers must use secure, non-deterministic session ids.",
  },
  method:
    "Opens eight sessions and measures how much their ids differ. It fails when they " +
    "repeat, or differ in too few characters to hold 40 bits, as counters and clocks do. It " +
    "can't tell a weak random generator from a strong one.",
  remedy: "Make ids with a secure generator, such as crypto.randomUUID().",

  async run(mcp): Promise<Outcome> {
    const { session, control } = await mcp.controlled();
    const ids = [session.sessionId ?? ""];
    while (ids.length < SAMPLES) {
      const next = await mcp.open();
      ids.push(next.sessionId ?? "");
      await next.close();
    }
    const evidence = { sent: control.sent, received: { session_ids: ids } };
    const bits = Math.round(varyingBits(ids));
    if (new Set(ids).size < SAMPLES) return fail("It gave two sessions the same id.", evidence);
    if (bits >= FEWEST_BITS)
      return pass(`${SAMPLES} ids differ in room for ${bits} bits.`, evidence);
    const first = ids
      .slice(0, 3)
      .map((id) => mcp.bench.cite(id, 60))
      .join(", ");
    return fail(`Its ids (${first}) differ in room for only ${bits} bits.`, evidence);
  },
});
