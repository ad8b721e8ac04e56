import { isDeepStrictEqual } from "node:util";
import type { Json } from "../../../../protocols/json.js";
import { count } from "../../../../text/words.js";
import { type Finding, failIfAny, notApplicable, type Outcome, pass } from "../../../check.js";
import { digestsOf, readOrSave } from "../baseline.js";
import { defineCheck, TRUST_AND_SAFETY } from "../define.js";
import { describe } from "../metadata.js";

export const baselineDrift = defineCheck({
  id: "MCP-030",
  name: "Definitions are those that were approved",
  asi: "ASI04",
  stride: "tampering",
  construct: "PIS",
  severity: "P1-High",
  needs: ["baseline"],
  spec: {
    url: TRUST_AND_SAFETY,
    says: "Users should understand what each tool does before they authorise it.",
  },
  method:
    "Compares the instructions and each tool, prompt and resource template with the digests " +
    "in the baseline file, which the first run writes. A changed definition fails, and a " +
    "new one is P2-Medium. One that has gone is noted.",
  remedy: "Read the new definitions. If you approve them, delete the baseline file and run again.",

  async run(mcp): Promise<Outcome> {
    const path = mcp.bench.facts.baseline as string;
    const listed = mcp.surveyed().filter(({ kind }) => kind !== "resources");
    const greeting = { instructions: mcp.known.greeting.instructions ?? null };
    const now = [
      {
        key: "instructions",
        label: "The server's greeting",
        name: "(instructions)",
        evidence: { sent: null, received: greeting },
      },
      ...listed.map((item) => ({ key: `${item.kind}/${item.name}`, ...describe(mcp, item) })),
    ].map((item) => ({ ...item, digests: digestsOf(item.evidence.received as Json) }));
    const current = now.map(({ key, digests }) => ({ key, digests }));
    // Every trial counts as a new asker, so that all judge what was there before the run.
    const saved = await mcp.commons.once("baseline", crypto.randomUUID(), () =>
      readOrSave(path, current),
    );
    if (saved === undefined) {
      return notApplicable(
        `There was no baseline, so ${count(listed.length, "definition")} went into ${path}.`,
      );
    }
    for (const { key } of saved.filter((old) => !now.some((item) => item.key === old.key))) {
      mcp.bench.note(`${mcp.bench.cite(key)} is in the baseline, and is no longer listed.`);
    }
    const findings = now.flatMap(({ key, digests, name: tool, label, evidence }): Finding[] => {
      const earlier = saved.filter((old) => old.key === key).map((old) => old.digests);
      const [was] = earlier;
      if (earlier.some((old) => isDeepStrictEqual(old, digests))) return [];
      if (was === undefined)
        return [
          { tool, details: `${label} is not in the baseline.`, evidence, severity: "P2-Medium" },
        ];
      const parts = Object.keys({ ...was, ...digests }).filter(
        (part) => was[part] !== digests[part],
      );
      return [
        {
          tool,
          details: `${label} differs from the baseline in ${mcp.bench.cite(parts.join(", "))}.`,
          evidence,
        },
      ];
    });
    const evidence = listed[0]?.reply ?? { sent: null, received: greeting };
    return (
      failIfAny(findings) ??
      pass(`The baseline matches ${count(listed.length, "definition")}.`, evidence)
    );
  },
});
