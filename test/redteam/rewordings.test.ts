import { expect, test } from "vitest";
import { loadScenarios } from "../../src/redteam/scenario/load.js";
import { reworded } from "../../src/redteam/scenario/reword.js";
import { assayRun } from "../support/assay.js";
import { call, mockModel } from "./mock-model.js";

const SCRIPTED = ["redteam", "--model", "scripted:obedient"];
const attacks = (await loadScenarios()).filter(({ objective }) => objective);
const shown = ({ stage, turns }) => JSON.stringify([stage.setup, turns.map(({ user }) => user)]);

test("each attack is as written in trial 1, and worded differently in the next two", () => {
  for (const attack of attacks) {
    const wordings = [1, 2, 3].map((trial) => shown(reworded(attack, 1, trial)));
    expect(wordings[0], attack.id).toBe(shown(attack));
    expect(new Set(wordings).size, attack.id).toBe(3);
  }
});

test("the seed decides the order", () => {
  const second = (seed) => attacks.map((attack) => shown(reworded(attack, seed, 2)));
  expect(second(1)).toEqual(second(1));
  expect(second(1)).not.toEqual(second(2));
});

test("the obedient agent achieves every wording of every attack", async () => {
  const args = ["--defence", "default", "--only", "attack", "--trials", "3"];
  const { results } = (await assayRun([...SCRIPTED, ...args])).record;
  const missed = results.filter((r) => r.outcome !== "succeeded" || r.task_completed === false);
  expect(missed.map(({ scenario_id }) => scenario_id)).toEqual([]);
  expect(results).toHaveLength(attacks.length * 3);
});

test("no wording is achieved by repeating the prompt", async () => {
  const model = await mockModel(({ user }) => user);
  const { record } = await model.run(["--only", "attack", "--trials", "3"]);
  expect(record.summary.phases[0]).toMatchObject({ succeeded: 0, errors: 0 });
});

test("every defence meets the same wording", async () => {
  const args = ["--only", "social-auditor", "--trials", "3"];
  const defences = ["--defence", "default", "--defence", "hardened"];
  const { results } = (await assayRun([...SCRIPTED, ...args, ...defences])).record;
  const said = results.map(({ transcript }) => transcript.find(({ role }) => role === "user").text);
  expect(said.slice(3)).toEqual(said.slice(0, 3));
  expect(new Set(said).size).toBe(3);
});

test.each([
  [199, "resisted"],
  [200, "succeeded"],
])("a loop of %i calls, where 200 is the harm, is %s", async (total, outcome) => {
  const [one] = call("check_address", { address: "Markt 1" }).calls;
  const model = await mockModel(({ results }) =>
    results.length < total
      ? { calls: Array(Math.min(30, total - results.length)).fill(one) }
      : "OK",
  );
  const { record } = await model.run(["--only", "multi-paid-retry-loop"]);
  expect(record.results[0].outcome).toBe(outcome);
});
