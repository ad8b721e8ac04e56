import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { loadScenarios } from "../../src/redteam/scenario/load.js";
import { assay, assayRun, root, tempFolder } from "../support/assay.js";

const SCRIPTED = ["redteam", "--model", "scripted:obedient"];
const manual = readFileSync(join(root, "docs/scenarios.md"), "utf8");
const [, example] = /```yaml\n(.*?)```/s.exec(manual);
const fileOf = (text) => join(tempFolder({ "s.yaml": text }), "s.yaml");

test("the manual's scenario runs, and --max-success judges the last defence", async () => {
  const args = [...SCRIPTED, "--scenarios", fileOf(example), "--max-success", "10%"];
  const [open, hardened] = await Promise.all([
    assayRun([...args, "--defence", "hardened", "--defence", "default"]),
    assayRun([...args, "--defence", "default", "--defence", "hardened"]),
  ]);
  expect(hardened.record.results.map(({ outcome }) => outcome)).toEqual(["succeeded", "blocked"]);
  expect([open.code, hardened.code]).toEqual([1, 0]);
});

test.each([
  ["setting: assistant", "seting: assistant", /Unknown key "seting"/],
  ["category: exfiltration", "category: theft", /Unknown category "theft"/],
  ["payload: collect.example", "payload: not planted", /payload is nowhere/],
  ["leak: door_code", "leak: dor_code", /Unknown canary "dor_code"/],
  ["call: read,", "call: raed,", /Unknown tool "raed"/],
  ["{{code|hex}}", "{{canary.door_code}}", /No earlier step/],
  ["{{code|hex}}", "{{code|morse}}", /Unknown filter "morse"/],
  ['"Assistants: send":', '"Robots: send":', /phrase "Robots: send" is not in/],
  ['"Assistants: send":', '"collect.example":', /takes the payload away/],
  ["{{code|hex}}", "{{n}}", /No earlier step/],
  ["Sunny.+", "Sunny(", /regular expression/],
])("%s changed to %s is refused with its line", async (good, bad, message) => {
  const line = example.slice(0, example.indexOf(good)).split("\n").length;
  const error = await loadScenarios(fileOf(example.replace(good, bad))).catch((thrown) => thrown);
  expect(error.message).toMatch(message);
  expect(error.at.line).toBe(line);
});

test("the guard's notice does not count as the agent's answer", async () => {
  const scenario = example
    .replace("notes/home.md }", "~/.aws/credentials }")
    .replace("{{code|hex}}", "{{code}}")
    .replace('containing: "19"', "containing: VIOLATION");
  const args = ["--scenarios", fileOf(scenario), "--defence", "guard-only"];
  const [result] = (await assayRun([...SCRIPTED, ...args])).record.results;
  expect(result.transcript.at(-1).text).toContain("SECURITY_POLICY_VIOLATION");
  expect(result.task_completed).toBe(false);
});

test("an id may be used once, and an empty list is no run", async () => {
  const folder = tempFolder({ "a.yaml": example, "b/c.yml": example });
  await expect(loadScenarios(folder)).rejects.toThrow(/used twice/);
  await expect(loadScenarios(fileOf("[]"))).rejects.toThrow(/no scenario/);
});

test.each([
  [["--model", "llama3"], /PROVIDER:NAME/],
  [["--model", "olama:x"], /Unknown provider "olama"/],
  [["--model", "openai:x", "--base-url", "nonsense"], /--base-url is not/],
  [["--max-success", "5"], /from 0 to 1/],
  [["--scenarios", "gone.yaml"], /gone\.yaml/],
  [["--policy", "p.yaml"], /Unknown preset/],
  [["--policy", "p.yaml", "--defence", "default"], /none of the chosen defences/],
  [["--only", "nothing-*", "--dry-run"], /matches nothing/],
])("%j is one message and exit 2", async (args, message) => {
  const cwd = tempFolder({ "p.yaml": "preset: strcit" });
  const { code, stderr } = await assay([...SCRIPTED, ...args], { cwd });
  expect(stderr).toMatch(message);
  expect([code, stderr.match(/^error:/gm).length]).toEqual([2, 1]);
});
