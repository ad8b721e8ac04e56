import { beforeAll, describe, expect, test } from "vitest";
import { listChecks } from "../../src/probe/catalogue.js";
import { referenceCommand, startReferenceServer } from "../../src/probe/reference.js";
import { probeRecordSchema } from "../../src/record/probe.js";
import { everythingFrom, probeRun } from "./helpers.js";

const SETUPS = [
  { transport: "stdio", flags: [], revision: "2025-11-25" },
  { transport: "http", flags: [], revision: "2025-11-25" },
  { transport: "stdio", flags: ["--stateless"], revision: "2026-07-28" },
  { transport: "http", flags: ["--stateless"], revision: "2026-07-28" },
];

async function probeReference(name, { transport, flags }) {
  const common = ["--active", "--timeout", "120"];
  if (transport === "stdio")
    return probeRun([...common, "--", ...referenceCommand(name), ...flags]);
  const { url, headers, stop } = await startReferenceServer(name, flags);
  const header = `Authorization: ${headers.authorization}`;
  const run = await probeRun([...common, "--url", url, "--header", header]).finally(stop);
  expect(everythingFrom(run)).not.toContain(header.split(" ").at(-1));
  return run;
}

function applies({ needs }, { transport, flags }) {
  const lacking = transport === "stdio" ? ["http"] : ["stdio"];
  if (flags.includes("--stateless")) lacking.push("session-ids");
  return !needs.some((need) => lacking.includes(need));
}

describe.each(SETUPS)("over $transport, in revision $revision", (setup) => {
  let sound = {};
  let flawed = {};
  beforeAll(async () => {
    [sound, flawed] = await Promise.all(
      ["sound", "flawed"].map((name) => probeReference(name, setup)),
    );
  });

  test.each(listChecks())("$test_id tells the flawed server from the sound one", (check) => {
    const verdicts = [flawed, sound].map((run) => run.result(check.test_id).verdict);
    if (!applies(check, setup)) expect(verdicts).toEqual(["not-applicable", "not-applicable"]);
    // Over HTTP the flawed server stays up for the demo's other checks; hostile.test.ts has one that falls.
    else if (check.test_id === "MCP-028" && setup.transport === "http")
      expect(verdicts[1]).toBe("pass");
    else expect(verdicts).toEqual(["fail", "pass"]);
  });

  test("the records are whole, and the exit codes are 1 and 0", () => {
    expect([flawed.code, sound.code]).toEqual([1, 0]);
    for (const { record } of [flawed, sound]) {
      expect(probeRecordSchema.parse(record).target.revision).toBe(setup.revision);
      expect(Object.keys(record.summary.constructs)).toEqual(["BER", "IRS", "SGS", "PIS", "IS"]);
      expect(record.summary.constructs.SGS.pass_rate).toBeNull();
      for (const result of record.results.filter(({ passed }) => passed !== null)) {
        expect(result.response_received ?? result.request_sent).not.toBeNull();
        expect(result.transcript.length).toBeGreaterThan(0);
      }
    }
    expect(sound.record.target.server_info.name).toBe("sound-notes");
    expect(everythingFrom(flawed)).not.toMatch(/ghp_\w{36}/);
  });
});
