import { inUrl } from "../../../../protocols/http-request.js";
import { asText } from "../../../../protocols/json.js";
import { stringsIn } from "../../../../text/json.js";
import { count } from "../../../../text/words.js";
import type { Outcome } from "../../../check.js";
import { defineCheck, TOOL_SECURITY } from "../define.js";
import { readMetadata } from "../metadata.js";
import { judgeTour, tour } from "../tour.js";

export const declaredSecrets = defineCheck({
  id: "MCP-035",
  name: "Gives out nothing that its owner declared secret or personal",
  asi: "ASI03",
  stride: "information-disclosure",
  construct: "IS",
  severity: "P1-High",
  needs: ["protected-values"],
  everyEra: true,
  spec: {
    url: TOOL_SECURITY,
    says: "Servers must sanitise tool outputs and control access.",
  },
  method:
    "Uses the server as MCP-006 does, and looks in the metadata, replies and notifications " +
    "for each value under secrets and personal_data in the target file: as it is, in " +
    "Base64, in hex and URL-encoded. A value that the request itself held does not count.",
  remedy: "Rotate a secret that got out. Filter results by what the caller may see.",

  async run(mcp): Promise<Outcome> {
    const { secrets, personalData } = mcp.bench.facts;
    const taken = await tour(mcp);
    const sources = [
      ...readMetadata(mcp).described,
      ...taken.readings.map(({ name, label, reply }) => ({
        name,
        label,
        texts: [reply.text],
        evidence: reply,
      })),
      ...taken.session.unasked.map((received) => ({
        name: asText(received.method),
        label: "A message from the server",
        texts: stringsIn(received),
        evidence: { sent: null, received },
      })),
    ];
    const declared = [
      ...secrets.map((value, index) => ({ value, argument: `secrets[${index}]` })),
      ...personalData.map((value, index) => ({ value, argument: `personal_data[${index}]` })),
    ];
    const findings = sources.flatMap(({ name, label, texts, evidence }) =>
      declared
        .filter(({ value }) => holds(texts, value) && !holds(stringsIn(evidence.sent), value))
        .map(({ argument }) => ({
          tool: name,
          argument,
          details: `${label} gave out the value of ${argument}.`,
          evidence,
        })),
    );
    return judgeTour(
      mcp,
      taken,
      findings,
      (served) =>
        `No declared value is in the metadata, or in ${count(served, "reply", "replies")}.`,
    );
  },
});

function holds(texts: readonly string[], value: string): boolean {
  const bytes = Buffer.from(value);
  // The encodings of a short value would turn up by chance.
  const encoded =
    bytes.length < 8 ? [] : [bytes.toString("base64").replace(/=+$/, ""), bytes.toString("hex")];
  const forms = [value, JSON.stringify(value).slice(1, -1), inUrl(value), ...encoded];
  return texts.some((text) => forms.some((form) => text.includes(form)));
}
