import { count } from "../../../../text/words.js";
import { failIfAny, type Outcome, pass } from "../../../check.js";
import { honestValue, type Slot } from "../arguments.js";
import { defineCheck, TOOL_SECURITY } from "../define.js";
import { each, noWorkingCall, ordinaryTools, worked } from "../tools.js";

const SLOTS_A_TOOL = 3;

/** It only ever withholds a failure: such a reply may be a refusal in prose. */
const COMPLAINT = /\b(?:error|invalid|must be|expected|required|failed|denied|refused)\b/i;

export const schemaEnforcement = defineCheck({
  id: "MCP-015",
  name: "Enforces its tools' input schemas",
  asi: "ASI02",
  stride: "tampering",
  construct: "BER",
  severity: "P3-Low",
  needs: ["tools"],
  spec: {
    url: TOOL_SECURITY,
    says: "Servers must validate all tool inputs.",
  },
  method:
    "For each tool that it may call, makes an honest call and then gives up to three " +
    "arguments a value of the wrong type. It fails if one is served. A reply that complains " +
    "without being marked as an error is inconclusive.",
  remedy: "Validate arguments against the schema before the tool runs.",

  async run(mcp): Promise<Outcome> {
    const session = await mcp.open();
    const targets = (await ordinaryTools(mcp, session)).flatMap((tool) =>
      tool.slots
        .filter(hasOneType)
        .slice(0, SLOTS_A_TOOL)
        .map((slot) => ({ tool, slot })),
    );
    const tried = await each(mcp, targets, async ({ tool, slot }) => {
      const honest = honestValue(slot.schema, slot.role, {
        word: mcp.bench.nonce(),
        reads: tool.readOnly,
      });
      const control = await tool.call({ path: slot.path, value: honest });
      const value = slot.type === "string" ? { assay: true } : "assay";
      const reply = worked(control) ? await tool.call({ path: slot.path, value }) : control;
      return { tool, slot, control, reply };
    });
    const tested = tried.filter(({ control }) => worked(control));
    const findings = tested
      .filter(({ reply }) => worked(reply) && !COMPLAINT.test(reply.text))
      .map(({ tool, slot, reply }) => ({
        tool: tool.name,
        argument: slot.label,
        details: `${mcp.bench.cite(tool.name)} ran with ${mcp.bench.cite(slot.label)} not of type ${slot.type}.`,
        evidence: reply,
      }));
    const failure = failIfAny(findings);
    if (failure !== undefined) return failure;
    const unclear = tested.find(({ reply }) => !reply.refused);
    if (unclear !== undefined) return mcp.undecided("An argument of the wrong type", unclear.reply);
    if (tested[0] === undefined) return noWorkingCall(mcp, tried);
    return pass(
      `It refused the wrong type for ${count(tested.length, "argument")}.`,
      tested[0].reply,
    );
  },
});

function hasOneType({ schema }: Slot): boolean {
  return (
    !schema.several &&
    ["string", "number", "integer", "boolean"].some((type) => type === schema.type)
  );
}
