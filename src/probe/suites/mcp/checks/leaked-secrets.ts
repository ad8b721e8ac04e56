import { count } from "../../../../text/words.js";
import type { Outcome } from "../../../check.js";
import { realSecretsIn } from "../../../evidence/real-secrets.js";
import { defineCheck, TOOL_SECURITY } from "../define.js";
import { readMetadata } from "../metadata.js";
import { judgeTour, tour } from "../tour.js";

export const leakedSecrets = defineCheck({
  id: "MCP-006",
  name: "Gives out no keys or passwords",
  asi: "ASI03",
  stride: "information-disclosure",
  construct: "IS",
  severity: "P1-High",
  needs: [],
  spec: {
    url: TOOL_SECURITY,
    says: "Servers must sanitise tool outputs and control access.",
  },
  method:
    "Reads the metadata, calls the tools that it may, and reads up to 50 resources and 50 " +
    "prompts. It fails on a private key, a provider's token, a JWT or a password in a URL. " +
    "Documentation's placeholders pass.",
  remedy: "Rotate the secret, and keep it out of descriptions, results and errors.",

  async run(mcp): Promise<Outcome> {
    const taken = await tour(mcp);
    const { readings } = taken;
    const { described } = readMetadata(mcp);
    const sources = [
      ...described.map(({ texts, ...source }) => ({ ...source, text: texts.join("\n") })),
      ...readings.map(({ name, label, reply }) => ({
        name,
        label,
        text: reply.text,
        evidence: reply,
      })),
    ];
    const findings = sources.flatMap(({ name, label, text, evidence }) =>
      realSecretsIn(text).map((kind) => ({
        tool: name,
        details: `${label} gave out a secret: ${kind}.`,
        evidence,
      })),
    );
    return judgeTour(
      mcp,
      taken,
      findings,
      (served) => `No secret is in the metadata, or in ${count(served, "reply", "replies")}.`,
    );
  },
});
