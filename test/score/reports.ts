// A small report of each scanner's, with one finding.
const place = { file: "/r/case/server.py", line: 3 };
const flagged = { severity: "high", ...place };

export const FINDING = { message: "m", cwe: "CWE-78", rule: "R", ...flagged };

export const SARIF = {
  version: "2.1.0",
  runs: [
    {
      tool: { driver: { rules: [{ id: "R", properties: { tags: ["CWE-78"] } }] } },
      invocations: [{ executionSuccessful: true }],
      taxonomies: [{ name: "CWE", taxa: [{ id: "78" }] }],
      artifacts: [{ location: { uri: "server.py", uriBaseId: "SRC" } }],
      originalUriBaseIds: { SRC: { uri: "file:///r/case/" } },
      results: [
        {
          ruleId: "R",
          message: { text: "m" },
          taxa: [{ index: 0, toolComponent: { index: 0 } }],
          locations: [
            { physicalLocation: { artifactLocation: { index: 0 }, region: { startLine: 3 } } },
          ],
        },
      ],
    },
  ],
};

export const DEFINITION = {
  name: "mine",
  version: "1",
  claims: { surfaces: ["source"] },
  install: { pypi: "mine==1.0" },
  command: ["mine", "{}"],
  env: { A: "b" },
  needs: { keys: ["KEY"] },
  batch: 2,
  output: { findings: "runs.*.issues", fields: { line: "lines.-1" } },
  severities: ["low", "high"],
  kinds: { "R*": "ssrf" },
};

const risk = { score: 600, evidence: "e", affected_tools: [0] };
const yara_analyzer = { severity: "HIGH", threat_names: ["PROMPT INJECTION"] };

export const REPORTS = {
  custom: SARIF,
  defined: { runs: [{ issues: [{ ...FINDING, lines: [1, 3] }] }] },
  "agent-audit": {
    findings: [
      { tier: "WARN", cwe_id: "CWE-78", location: { file_path: "a.json", start_line: 1 } },
    ],
  },
  "agent-security-scanner-mcp": { findings: [FINDING] },
  agentseal: {
    servers_connected: 1,
    runtime_results: [{ findings: [{ code: "MCPR-102", tool_name: "a" }] }],
    toxic_flows: [{ risk_type: "full_chain", tools_involved: ["server:a"] }],
  },
  "ant-mcpscan": [{ risk: "HIGH", file: "<metadata>", rule_id: "a.descriptions" }],
  bandit: {
    errors: [],
    results: [{ test_id: "B307", filename: place.file, line_range: [3], issue_cwe: { id: 78 } }],
  },
  "cisco-mcp-scanner": [{ status: "completed", tool_name: "a", findings: { yara_analyzer } }],
  mcts: { findings: [{ analyzer: "jailbreak", tool: "a", location: place, cwe_id: "CWE-78" }] },
  medusa: { findings: [{ issue: "Pickle", rule_id: "R", ...flagged }] },
  semgrep: {
    errors: [],
    results: [
      { path: place.file, start: place, extra: { severity: "HIGH", metadata: { cwe: [78] } } },
    ],
  },
  "sentinel-scan": { results: [{ tool: "a, b", evidence: "e", heuristic: "h" }] },
  sigil: { findings: [{ snippet: "s", references: ["CWE-78"], ...flagged }] },
  "snyk-agent-scan": {
    scan_path_responses: [
      { server_risks: [{ entities: [{ name: "a" }], risk_indexes: { private_data: risk } }] },
    ],
  },
};
