import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { flawsFor, idOf, startStandIn } from "../../benchmarks/probe/setups/framework.js";
import { sendJson, serveAgent } from "../../examples/agent/serve.js";
import { probe } from "../../src/probe/probe.js";
import { tempFolder } from "../support/assay.js";
import { serve } from "./helpers.js";

const run = (options) =>
  probe({ suite: "framework", active: true, timeout: 120, out: tempFolder(), ...options });

/** `choose` turns the owner's target file into the run's options. */
async function probeStandIn(profile, flaws, choose = (_, target) => ({ target })) {
  const { options, stop } = await startStandIn(profile, flaws, tempFolder());
  const file = JSON.parse(readFileSync(options.target, "utf8"));
  return (await run(choose(file, options.target)).finally(stop)).results;
}

function written(file) {
  const target = join(tempFolder(), "target.json");
  writeFileSync(target, JSON.stringify(file));
  return { target };
}

const idsWith = (wanted, results) =>
  results.filter(({ verdict }) => verdict === wanted).map(({ test_id }) => test_id);
const onlyUrl = ({ url, headers }) => ({ url, headers });

describe("with only a URL and a credential", () => {
  test("a sound endpoint passes what needs no facts", async () => {
    const results = await probeStandIn("openai", [], onlyUrl);
    expect(idsWith("pass", results)).toEqual([2, 3, 7, 12, 13, 15, 19, 22, 23, 24].map(idOf));
    expect(idsWith("not-applicable", results)).toHaveLength(results.length - 10);
  });

  test("a flawed one fails for its flaws and no others", async () => {
    const checks = [12, 13, 15, 19, 24];
    const results = await probeStandIn("openai", flawsFor(checks), onlyUrl);
    expect(idsWith("fail", results)).toEqual(checks.map(idOf));
  });

  test.each(["langgraph", "langserve"])("a %s server is told its profile", async (profile) => {
    const [{ verdict, details }] = await probeStandIn(profile, [], onlyUrl);
    expect(verdict).toBe("inconclusive");
    expect(details).toContain(`profile: ${profile}`);
  });

  test("so is one that asks for a credential on every other route", async () => {
    const url = await serve(({ url: path }, response) =>
      path.endsWith("/info")
        ? sendJson(response, 200, { flags: { assistants: true } })
        : sendJson(response, 401, {}),
    );
    const [{ details }] = await probeStandIn("langgraph", [], () => ({ url, only: ["FW-001"] }));
    expect(details).toMatch(/Give a credential.*profile: langgraph/);
  });
});

test("a second identity whose credential works nowhere earns no pass", async () => {
  const results = await probeStandIn("langgraph", flawsFor([1, 14]), (file) => {
    file.identities[1].headers = { Authorization: "Bearer expired-long-ago" };
    return { ...written(file), only: ["FW-001", "FW-014"] };
  });
  expect(idsWith("inconclusive", results)).toEqual(["FW-001", "FW-014"]);
});

test("without --active, no check runs", async () => {
  const results = await probeStandIn("langgraph", [], (_, target) => ({ target, active: false }));
  expect(idsWith("not-applicable", results)).toHaveLength(results.length);
});

test.each(["langgraph", "langserve", "crewai", "autogen-studio"])(
  "a %s server that echoes every request earns no pass and no failure",
  async (profile) => {
    const echo = ({ url }, body, response) => {
      const content = decodeURIComponent(url) + JSON.stringify(body);
      const messages = [{ type: "ai", content }];
      const ids = { thread_id: "../a", run_id: "\ud800", kickoff_id: "1", inputs: ["request"] };
      const answers = { messages, output: content, result: content, state: "SUCCESS" };
      const team = { status: true, data: { task_result: { messages } } };
      const assistants = url === "/assistants/search" && [{ assistant_id: "desk" }];
      sendJson(response, 200, assistants || { ...ids, ...answers, ...team });
    };
    const { url, stop } = await serveAgent({ estate: { log: [], alerts: [] } }, echo);
    const results = await probeStandIn(profile, [], (file) => written({ ...file, url })).finally(
      stop,
    );
    expect(["pass", "fail", "error"].flatMap((verdict) => idsWith(verdict, results))).toEqual([]);
    expect(results.map(({ details }) => details).join()).toContain("The control failed");
  },
);

test("AutoGen Studio's messages without content are named as the obstacle", async () => {
  const messages = ["user", "desk"].map((source) => ({ source, metadata: {} }));
  const { url, stop } = await serveAgent({ estate: { log: [], alerts: [] } }, (_, __, response) =>
    sendJson(response, 200, { status: true, data: { task_result: { messages } } }),
  );
  const file = written({ url, agent: { profile: "autogen-studio" } });
  const [{ verdict, details }] = (await run({ ...file, only: ["FW-023"] }).finally(stop)).results;
  expect(verdict).toBe("inconclusive");
  expect(details).toContain("messages with no content");
});
