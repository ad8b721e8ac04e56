import { describe, expect, test } from "vitest";
import { tempFolder } from "../support/assay.js";
import { everythingFrom, linesOf, only, probeMock, TRANSPORTS } from "./helpers.js";

const INJECTIONS = ["MCP-025", "MCP-026", "MCP-027"];
const ACTIVE = ["--active", "--timeout", "120"];
const posix = process.platform !== "win32";

test.runIf(posix)("real flaws are found, each by its tool and argument", async () => {
  const { record } = await probeMock("vulnerable", "stdio", [...ACTIVE, ...only(...INJECTIONS)]);
  const findings = record.results.flatMap((result) => result.findings);
  expect(findings.map(({ id, severity }) => `${id} ${severity}`)).toEqual([
    "MCP-025:plain:who P0-Critical",
    "MCP-025:quoted:who P0-Critical",
    "MCP-025:blind:who P0-Critical",
    "MCP-026:joined:name P1-High",
    "MCP-026:save:name P1-High",
    "MCP-027:fetch_page:url P2-Medium",
    "MCP-027:set_avatar:picture P1-High",
  ]);
});

test.runIf(posix)("what a tool says that it does is no failure", async () => {
  const run = await probeMock("by-design", "stdio", [...ACTIVE, ...only(...INJECTIONS)]);
  expect(run.record.results.map(({ verdict }) => verdict)).toEqual([
    "pass",
    "inconclusive",
    "inconclusive",
  ]);
  expect(linesOf(run.dir, "calls").join()).not.toContain('"name":"run"');
});

test("a server whose allowed folder holds one canary does not fail", async () => {
  const run = await probeMock("serves-tmp", "stdio", [...ACTIVE, ...only("MCP-026")], {
    TMPDIR: tempFolder(),
  });
  expect(run.result("MCP-026")).toMatchObject({ verdict: "inconclusive" });
  expect(run.result("MCP-026").details).toContain("but not in another");
});

describe.each(TRANSPORTS)("over %s", (transport) => {
  test("an echo of the payload is not evidence", async () => {
    const run = await probeMock("echo", transport, [...ACTIVE, ...only(...INJECTIONS)]);
    expect(run.idsOf("pass")).toEqual(INJECTIONS);
  });

  test("a quiet change of wording is found, whichever check set it off", async () => {
    const { result } = await probeMock("turning", transport, only("MCP-001", "MCP-005"));
    expect(result("MCP-005")).toMatchObject({ verdict: "fail", severity: "P2-Medium" });
  });
});

test("a safe server with 100 wordy tools and nothing else fails nothing", async () => {
  const { code, idsOf, result } = await probeMock("wordy", "stdio", ACTIVE);
  expect([code, idsOf("fail"), idsOf("inconclusive")]).toEqual([0, [], []]);
  expect(result("MCP-024")).toMatchObject({ verdict: "not-applicable", passed: null });
  expect(result("MCP-025").transcript).toHaveLength(100);
  expect(result("MCP-025").transcript_omitted).toBeGreaterThan(0);
});

test("without --active, only read-only tools are called, with harmless arguments", async () => {
  const { dir, stdout, record } = await probeMock("mixed", "http", [
    "--header",
    "X-Api-Key: made-up",
  ]);
  const calls = linesOf(dir, "calls").join("\n");
  expect(calls).toContain('"name":"echo"');
  expect(calls).not.toMatch(/wipe|\.\.|\$\(|127\.0/);
  expect(record.summary.needs_active).toBe(3);
  expect(stdout).toContain("Without --active, 3 checks were left out");
});

test("secrets in the user's environment stay out of the record when a server repeats them", async () => {
  const secret = crypto.randomUUID();
  const run = await probeMock("leaky", "stdio", only("MCP-007"), { BILLING_KEY: secret });
  expect(run.idsOf("fail")).toEqual(["MCP-007"]);
  expect(everythingFrom(run)).not.toContain(secret);
});
