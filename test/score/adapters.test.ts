import { expect, test } from "vitest";
import { ADAPTERS } from "../../src/score/scanners/list.js";
import { reportOf } from "../../src/score/scanners/run/output.js";
import { assayRun, tempFolder } from "../support/assay.js";
import { needs } from "../support/needs.js";

/** The findings that an adapter reads in a report. */
function read(name, value, stdout, code = 0) {
  const report = JSON.stringify(value) ?? "";
  const where = { root: "/r", cwd: "/r/home", folder: "/r/case" };
  const output = {
    ...where,
    report,
    stdout: stdout ?? report,
    stderr: "",
    code,
    description: "ended",
  };
  const adapter = ADAPTERS.find((one) => one.name === name);
  return reportOf(adapter, output, { files: { "server.py": "" } }).findings;
}

test.for(ADAPTERS)("$name takes no other output for a clean report", ({ name }) => {
  for (const output of [undefined, {}, { error: "Server path not found" }]) {
    expect(() => read(name, output)).toThrow("no report");
  }
});

test("Cisco's details are read when its summary says safe", () => {
  const yara_analyzer = { severity: "HIGH", threat_names: ["PROMPT INJECTION"], total_findings: 0 };
  const tool = { status: "completed", is_safe: true, tool_name: "t", findings: { yara_analyzer } };
  const safe = { ...tool, findings: { yara_analyzer: { severity: "SAFE", threat_names: [] } } };
  expect(read("cisco-mcp-scanner", [tool, safe])).toMatchObject([
    { tool: "t", cwes: [1427], level: 3 },
  ]);
  expect(() => read("cisco-mcp-scanner", [{ ...safe, status: "failed" }])).toThrow(
    "did not finish",
  );
});

test("agent-audit's details are read, in the tiers that it shows by default", () => {
  const location = { file_path: "server.py", start_line: 7, end_line: 8 };
  const finding = { rule_id: "AGENT-001", tier: "WARN", cwe_id: "CWE-78", location };
  const findings = [finding, { ...finding, tier: "INFO" }, { ...finding, suppressed: true }];
  expect(read("agent-audit", { summary: { total: 0 }, findings })).toMatchObject([
    { file: "server.py", line: 7, endLine: 8, cwes: expect.arrayContaining([78, 95]) },
  ]);
});

test("agent-audit's line 1 of a configuration stands for the whole file", () => {
  const location = { file_path: "mcp.json", start_line: 1, end_line: 1 };
  const findings = [{ rule_id: "AGENT-029", tier: "WARN", location }];
  expect(read("agent-audit", { findings })).toMatchObject([
    { file: "mcp.json", line: undefined, cwes: [250] },
  ]);
});

test("agent-audit's exit code 1 is a crash only when it printed no report", () => {
  const findings = [{ tier: "INFO", severity: "critical" }];
  expect(read("agent-audit", { findings }, undefined, 1)).toEqual([]);
  expect(() => read("agent-audit", {}, "Traceback", 1)).toThrow("no report");
  expect(() => read("agent-audit", { findings }, undefined, 2)).toThrow("no finding");
});

test("agent-security-scanner-mcp's details are read, and its rules get kinds", () => {
  const findings = ["mcp.os-system", "mcp.no-input-validation"].map((rule) => ({ rule, line: 2 }));
  const report = { grade: "A", findings_count: 0, findings };
  expect(read("agent-security-scanner-mcp", report)).toMatchObject([
    { line: 2, cwes: [78] },
    { cwes: [] },
  ]);
});

test("AgentSeal's flows are findings on their tools", () => {
  const toxic_flows = [
    { risk_type: "data_exfiltration", tools_involved: ["server:a", "server:b"] },
  ];
  const report = { servers_connected: 1, runtime_results: [{ findings: [] }], toxic_flows };
  expect(read("agentseal", report)).toMatchObject([{ tool: "a", cwes: [506] }, { tool: "b" }]);
});

test("Snyk's risks name their tools by position, and its scores fall in bands", () => {
  const risk = { score: 600, evidence: "e", affected_tools: [1] };
  const server = {
    entities: [{ name: "a" }, { name: "b" }],
    risk_indexes: { prompt_injection_tool_desc: risk },
  };
  const findings = read("snyk-agent-scan", { scan_path_responses: [{ server_risks: [server] }] });
  expect(findings).toMatchObject([{ tool: "b", severity: "high", level: 3 }]);
});

test("a severity that names a property of every object is only an unknown word", () => {
  const results = [{ path: "server.py", extra: { severity: "constructor" } }];
  expect(read("semgrep", { results })).toMatchObject([{ severity: "constructor", level: 1 }]);
});

test("MCTS's remarks on the scan itself are no findings", () => {
  expect(read("mcts", { findings: [{ analyzer: "compliance", title: "None" }] })).toEqual([]);
});

test.for([
  ["bandit", { results: [], errors: [{ reason: "syntax" }] }, "not read"],
  ["agentseal-npm", { runtime_results: [], servers_connected: 0 }, "could not reach"],
  ["semgrep", { results: [], errors: [{ level: "warn", type: "Timeout" }] }, "did not finish"],
  ["medusa", { findings: [] }, "analysers failed", "1 scanner error(s)/timeout(s) during scan"],
  ["snyk-agent-scan", { scan_path_responses: [{ error: { message: "401" } }] }, "401"],
  ["ant-mcpscan", [{ risk: "ERROR" }], "its model's answer"],
])("a scan that %s did not finish is not clean", ([name, report, cause, stdout]) => {
  expect(() => read(name, report, stdout)).toThrow(cause);
});

test("a failed install is one message and errors, and the other scanners still run", async () => {
  const chosen = ["--scanner", "bandit", "--scanner", "baseline-calls"];
  const { code, stderr, record } = await assayRun(["score", ...chosen, "--only", "layout-pickle"], {
    env: { PATH: "", ASSAY_CACHE: tempFolder() },
  });
  expect(code).toBe(3);
  expect(stderr.match(/python3 was not found/g)).toHaveLength(1);
  expect(record.summary.scanners).toMatchObject([
    { name: "bandit", errors: 2, rank: null, matched: { tn: 0, fn: 0 } },
    { name: "baseline-calls", errors: 0 },
  ]);
  expect(record.summary.not_measured).toMatchObject([
    { name: "bandit", reason: expect.stringContaining("python3") },
  ]);
});

test("the real Bandit installs, and finds an unpickling", async (context) => {
  needs(context, "Python");
  const { code, record } = await assayRun([
    "score",
    "--scanner",
    "bandit",
    "--no-reuse",
    "--only",
    "layout-pickle.vulnerable",
  ]);
  expect(code).toBe(0);
  expect(record.summary.scanners[0]).toMatchObject({ kind: "code-analysis", deterministic: true });
  expect(record.results[0].outcome).toBe("tp");
  expect(record.results[0].findings[0]).toMatchObject({ file: "server.py", rule: "B301" });
});
