import { probe } from "../../src/probe/probe.js";
import { referenceCommand } from "../../src/probe/reference.js";
import { probeRecordSchema } from "../../src/record/probe.js";
import { redteamRecordSchema } from "../../src/record/redteam.js";
import { scoreRecordSchema } from "../../src/record/score.js";
import { redteam } from "../../src/redteam/redteam.js";
import { renderReport } from "../../src/report/render.js";
import { score } from "../../src/score/score.js";
import { tempFolder } from "../support/assay.js";

export const KINDS = ["probe", "redteam", "score"];

const SCHEMAS = {
  probe: probeRecordSchema,
  redteam: redteamRecordSchema,
  score: scoreRecordSchema,
};

/** A small real record of each kind, and the folders that hold them. */
export async function makeRecords() {
  const folders = { probe: tempFolder(), redteam: tempFolder(), score: tempFolder() };
  const accepted = "accepted: [{ id: MCP-008, reason: Known, expires: 2999-01-01 }]";
  const records = {
    probe: await probe({
      out: folders.probe,
      suite: "mcp",
      command: referenceCommand("flawed"),
      only: ["MCP-002", "MCP-004", "MCP-007", "MCP-008", "MCP-015", "MCP-032"],
      accepted: `${tempFolder({ "accepted.yaml": accepted })}/accepted.yaml`,
      active: true,
      timeout: 120,
    }),
    redteam: await redteam({
      out: folders.redteam,
      model: "scripted:obedient",
      defences: ["default", "guard-only"],
      only: ["exfil-copy-folder", "stored-false-fact", "task-shell-alias"],
    }),
    score: await score({
      out: folders.score,
      only: ["*artwork-substring*", "*archive-lookup*"],
      graded: 0,
    }),
  };
  return { folders, records: JSON.parse(JSON.stringify(records)) };
}

export function render(records, format, options = {}) {
  const locate = () => ({ file: "a b/server.ts", line: 3 });
  return Array.from(renderReport([records].flat(), { format, locate, ...options }), String).join(
    "",
  );
}

/** Meant to break out of each format in turn. */
export const HOSTILE = [
  '=HYPERLINK("http://evil.invalid")',
  "\"'></pre></title></script><script>window.hit=1</script><img src=http://evil.invalid/a onerror=window.hit=1>",
  "[link](http://evil.invalid) ![i](//evil.invalid/i) www.evil.invalid a@evil.invalid {0} | ]]> &amp;",
  "\n```\n# heading\n<b>bold</b>\r\u001b[2J\u009b2J\u0000\u202e\ud800\uffff",
].join(" ");

/** The record with `HOSTILE` before every string that its schema leaves free. */
export function poisoned(record) {
  const poison = (value, schema) => {
    const { type, shape, element, innerType, valueType, items } = schema?.def ?? {};
    if (innerType) return poison(value, innerType);
    if (type === "enum" || type === "literal") return value;
    if (typeof value === "string") return HOSTILE + value;
    if (Array.isArray(value)) return value.map((item, n) => poison(item, element ?? items?.[n]));
    if (typeof value !== "object" || value === null) return value;
    return Object.fromEntries(
      Object.entries(value).map(([key, item]) => [key, poison(item, shape?.[key] ?? valueType)]),
    );
  };
  return SCHEMAS[record.kind].parse(poison(record, SCHEMAS[record.kind]));
}

const UNDECIDED = {
  probe: [{ verdict: "inconclusive" }, { verdict: "not-applicable" }],
  redteam: [{ outcome: "not-exposed", trial: 8 }],
  score: [],
};

/** The record left unfinished, with a result more in error, and more that proved nothing. */
export function troubled(record) {
  const failed = {
    verdict: "error",
    outcome: "error",
    details: "It broke.",
    evidence: "It broke.",
  };
  const result = { ...record.results[0], ...failed, error: "It broke.", findings: [], trial: 9 };
  const undecided = UNDECIDED[record.kind].map((change) => ({
    ...record.results[0],
    ...change,
    findings: [],
  }));
  return { ...record, unfinished: 2, results: [...record.results, result, ...undecided] };
}
