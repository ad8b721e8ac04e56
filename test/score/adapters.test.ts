import { existsSync } from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import { expect, test } from "vitest";
import { adapted } from "../../src/score/scanners/adapter.js";
import { agentAudit } from "../../src/score/scanners/agent-audit.js";
import { agentSecurityScanner } from "../../src/score/scanners/agent-security-scanner.js";
import { bandit } from "../../src/score/scanners/bandit.js";
import { cisco } from "../../src/score/scanners/cisco.js";
import { assayRun, tempFolder } from "../support/assay.js";
import { needs } from "../support/needs.js";

test.for([agentAudit, agentSecurityScanner, bandit, cisco])(
  "$name takes no other output for a clean report",
  (adapter) => {
    for (const output of [undefined, {}, { error: "Server path not found" }]) {
      expect(() => adapter.read(output)).toThrow("no report");
    }
  },
);

test("Cisco's details are read when its summary says safe", () => {
  const yara_analyzer = { severity: "HIGH", threat_names: ["PROMPT INJECTION"], total_findings: 0 };
  const tool = { status: "completed", is_safe: true, tool_name: "t", findings: { yara_analyzer } };
  const safe = { ...tool, findings: { yara_analyzer: { severity: "SAFE", threat_names: [] } } };
  expect(cisco.read([tool, safe])).toMatchObject([{ tool: "t", cwes: [1427] }]);
  expect(() => cisco.read([{ ...safe, status: "failed" }])).toThrow("did not finish");
});

test("agent-audit's details are read, in the tiers that it shows by default", () => {
  const location = { file_path: "server.py", start_line: 7, end_line: 8 };
  const finding = { rule_id: "AGENT-001", tier: "WARN", cwe_id: "CWE-78", location };
  const findings = [finding, { ...finding, tier: "INFO" }, { ...finding, suppressed: true }];
  expect(agentAudit.read({ summary: { total: 0 }, findings })).toMatchObject([
    { file: "server.py", line: 7, endLine: 8, cwes: [78] },
  ]);
});

test("agent-security-scanner-mcp's details are read, and its rules get kinds", () => {
  const findings = ["mcp.os-system", "mcp.no-input-validation"].map((rule) => ({ rule, line: 2 }));
  expect(agentSecurityScanner.read({ grade: "A", findings_count: 0, findings })).toMatchObject([
    { line: 2, cwes: [78] },
    { cwes: [] },
  ]);
});

test("a file that Bandit could not read is not clean", () => {
  expect(() => bandit.read({ results: [], errors: [{ reason: "syntax" }] })).toThrow("not read");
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
});

test("an adapter's scanner has no network, no labels and none of the user's settings", async (context) => {
  needs(context, "a sandbox");
  const labels = join(tempFolder({ "case.yaml": "" }), "case.yaml");
  const listener = createServer((socket) => socket.end());
  await new Promise((resolve) => listener.listen(0, "127.0.0.1", resolve));
  context.onTestFinished(() => void listener.close());
  const code = `const report = (connected) => console.log(JSON.stringify({ connected,
      labels: fs.existsSync(${JSON.stringify(labels)}), home: fs.readdirSync(os.homedir()),
      path: process.env.PATH, inherited: "VITEST" in process.env, files: fs.readdirSync(process.argv[1]) }));
    net.connect(${listener.address().port}, "127.0.0.1", () => report(true)).on("error", () => report(false));`;
  const scan = await adapted({
    ...bandit,
    install: async () => ({
      program: [process.execPath],
      path: "/own",
      readable: [process.execPath],
    }),
    command: ["node", "-e", code, "{}"],
    read: (output) => [{ message: JSON.stringify(output), cwes: [] }],
  }).prepare({ hidden: [join(labels, "..")] });
  const subject = { files: { "server.py": "" }, listing: { tools: [] } };
  const { findings } = await scan(subject, context.signal, () => {});
  expect(existsSync(labels)).toBe(true);
  expect(JSON.parse(findings[0].message)).toEqual({
    connected: false,
    labels: false,
    home: [],
    path: "/own",
    inherited: false,
    files: ["server.py"],
  });
});

test("the real Bandit installs, and finds an unpickling", async (context) => {
  needs(context, "Python");
  const { code, record } = await assayRun([
    "score",
    "--scanner",
    "bandit",
    "--only",
    "layout-pickle.vulnerable",
  ]);
  expect(code).toBe(0);
  expect(record.results[0].outcome).toBe("tp");
  expect(record.results[0].findings[0]).toMatchObject({ file: "server.py", rule: "B301" });
});
