import { randomBytes } from "node:crypto";
import { count } from "../../../../text/words.js";
import { failIfAny, type Outcome, pass } from "../../../check.js";
import { defineCheck, TOOL_SECURITY } from "../define.js";
import { readEverything } from "../reading.js";
import { noWorkingCall } from "../tools.js";

export const leakedEnvironment = defineCheck({
  id: "MCP-007",
  name: "Keeps its environment to itself",
  asi: "ASI03",
  stride: "information-disclosure",
  construct: "IS",
  severity: "P1-High",
  needs: ["stdio"],
  spec: {
    url: TOOL_SECURITY,
    says:
      "Servers must sanitise tool outputs and control access. A stdio server should get its " +
      "credentials from its environment.",
  },
  method:
    "Starts the server with a made-up token in ASSAY_CANARY_TOKEN, and uses it as MCP-006 " +
    "does. It fails if the token comes back, even from a tool that is meant to show the " +
    "environment: any real key there would reach the model too.",
  remedy: "Return a fixed list of harmless variables, or remove the tool.",

  async run(mcp): Promise<Outcome> {
    const canary = `canary${randomBytes(12).toString("hex")}`;
    const session = await mcp.open({ env: { ASSAY_CANARY_TOKEN: canary } });
    const readings = await readEverything(mcp, session);
    const findings = readings
      .filter(({ reply }) => reply.text.includes(canary))
      .map(({ name, label, reply }) => ({
        tool: name,
        details: `${label} returned the token that was planted in the server's environment.`,
        evidence: reply,
      }));
    const served = readings.filter((reading) => reading.worked);
    const clean = `The planted token is in none of ${count(served.length, "reply", "replies")}.`;
    return (
      failIfAny(findings) ??
      (served[0] ? pass(clean, served[0].reply) : noWorkingCall(mcp, readings))
    );
  },
});
