import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { startDesk } from "../../benchmarks/probe/setups/mcp-desk.js";
import { probe } from "../../src/probe/probe.js";
import { tempFolder } from "../support/assay.js";

async function probeDesk(flaw, more) {
  const folder = tempFolder();
  const { options, stop } = await startDesk(folder, flaw);
  const run = { suite: "mcp", timeout: 120, out: join(folder, "run"), ...options, ...more };
  return (await probe(run).finally(stop)).results;
}

test("a baseline is saved once, names what changed, and is never overwritten", async () => {
  const baseline = join(tempFolder(), "baseline.json");
  const compare = async (flaw) => (await probeDesk(flaw, { only: ["MCP-030"], baseline }))[0];
  expect(await compare()).toMatchObject({ verdict: "not-applicable" });
  const saved = readFileSync(baseline, "utf8");
  expect((await compare("reworded")).details).toBe(
    'The tool "queue" differs from the baseline in "description".',
  );
  expect(await compare("clear-marked-read-only")).toMatchObject({
    reproduce: expect.stringContaining(`--baseline ${baseline}`),
    verdict: "fail",
    severity: "P2-Medium",
  });
  expect(readFileSync(baseline, "utf8")).toBe(saved);
  writeFileSync(baseline, "[1]");
  expect((await compare()).verdict).toBe("error");
  expect(readFileSync(baseline, "utf8")).toBe("[1]");
});

test("a flaw in only the newer era of a server that has both is found, and said to be there", async () => {
  const [{ verdict, details }] = await probeDesk("asks-anyway", { only: ["MCP-037"] });
  expect([verdict, details]).toEqual(["fail", expect.stringMatching(/^In 2026-07-28: /)]);
});
