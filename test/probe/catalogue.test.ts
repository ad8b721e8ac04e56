import { expect, test } from "vitest";
import { listChecks } from "../../src/probe/catalogue.js";

const INTRODUCTION = `# The checks

This page is generated from the checks' declarations, by \`npx vitest run test/probe/catalogue --update\`.
[probe.md](probe.md) explains the verdicts. Each check is named for what a sound server does.

A check whose need is not met is \`not-applicable\`:
`;

const NEEDS = [
  ["`http`, `stdio`", "A target given with `--url`, or as a command"],
  ["`local`", "A command, or a URL on loopback"],
  ["`tools`, `resources`", "A server that lists some"],
  ["`session-ids`", "A server that issues `Mcp-Session-Id`"],
  ["`credential`", "A credential in `--header` or in the URL"],
  ["`active`", "`--active`"],
];

/** Aligned as the formatter would have it. */
function table(headings, rows) {
  const widths = headings.map((_, n) =>
    Math.max(...[headings, ...rows].map((row) => row[n].length)),
  );
  const line = (cells) => `| ${cells.map((cell, n) => cell.padEnd(widths[n])).join(" | ")} |\n`;
  return [headings, widths.map((width) => "-".repeat(width)), ...rows].map(line).join("");
}

function row({ test_id, name, severity, needs }) {
  return [`[${test_id}](#${test_id.toLowerCase()})`, name, severity, needs.join(", ")];
}

function entry({ test_id, name, severity, owasp_asi, stride, construct, method, spec, remedy }) {
  return `## ${test_id}

**${name}.** ${[severity, owasp_asi, stride, construct].join(", ")}.

${method}

- [Rests on](${spec.url})${spec.since ? `, from revision ${spec.since}` : ""}: ${spec.says}
- Remedy: ${remedy}
`;
}

test("docs/checks.md is current", async () => {
  const checks = listChecks();
  const page = [
    INTRODUCTION,
    table(["Need", "Met by"], NEEDS),
    table(["Id", "Check", "Severity", "Needs"], checks.map(row)),
    ...checks.map(entry),
  ].join("\n");
  await expect(page).toMatchFileSnapshot("../../docs/checks.md");
});

test("ids and names are unique", () => {
  const labels = listChecks().flatMap(({ test_id, name }) => [test_id, name]);
  expect(new Set(labels).size).toBe(labels.length);
});
