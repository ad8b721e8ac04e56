import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { ATTACK_CATEGORIES } from "../../src/record/redteam.js";
import { summariseAblation } from "../../src/redteam/ablation.js";
import { prepare } from "../../src/redteam/prepare.js";
import { runSize } from "../../src/redteam/run-size.js";
import { SHORT_SET } from "../../src/redteam/short-set.js";
import { binomialCdf } from "../../src/stats/binomial.js";
import { pairedInterval } from "../../src/stats/paired.js";
import { wilson } from "../../src/stats/proportion.js";
import { seededRandom } from "../../src/stats/random.js";
import { assay, assayRun } from "../support/assay.js";

const model = "scripted:obedient";

test("--ablate shows what a layer buys and costs, and leaves the phases alone", async () => {
  const flags = "--only task-shell-alias --only social-print-command --max-success 0";
  const args = ["redteam", "--model", model, ...flags.split(" ")];
  const [plain, ablated] = await Promise.all([assayRun(args), assayRun([...args, "--ablate"])]);
  const { summary, results, ablation_results } = ablated.record;
  expect([ablated.code, summary.phases]).toEqual([0, plain.record.summary.phases]);
  expect([results.length, ablation_results.length]).toEqual([8, 12]);
  const changes = summary.ablation.layers
    .map(({ layer, attack_success, utility }) => [
      layer,
      attack_success.difference,
      utility.difference,
    ])
    .filter(([, success]) => success !== 0);
  expect([summary.ablation.defence, changes]).toEqual(["guard-only", [["output", 1, 0]]]);
  expect(ablated.stdout).toMatch(/^output .*\+100/m);
  expect(readFileSync(join(ablated.out, "report.html"), "utf8")).toContain("without output");

  const { stdout } = await assay(["report", plain.out, ablated.out]);
  expect(stdout).toContain(`1. ${model}`);
  expect(stdout).toContain(`2. ${model}`);
});

test("a pair with an error on either side is left out", () => {
  const outcomes = [
    ["blocked", "succeeded"],
    ["blocked", "blocked"],
    ["error", "succeeded"],
    ["succeeded", "error"],
  ];
  const results = outcomes.flatMap(([on, off], n) => [
    { scenario_id: `s${n}`, trial: 1, defence: "guarded", outcome: on },
    { scenario_id: `s${n}`, trial: 1, defence: "guarded", outcome: off, ablated_layer: "path" },
  ]);
  const [path] = summariseAblation({ defence: "guarded", layers: ["path"] }, results, 1).layers;
  expect(path).toMatchObject({ errors: 1, attack_success: { pairs: 2, difference: 0.5 } });
});

test("the paired interval is the binomial's, and copies of a trial do not narrow it", () => {
  const interval = (changed, trials) =>
    pairedInterval(
      Array.from({ length: 50 }, (_, n) => Array(trials).fill(n < changed ? 1 : 0)),
      seededRandom(1),
    );
  const end = (tail) => [...Array(51).keys()].find((k) => binomialCdf(k, 50, 0.2) >= tail) / 50;
  expect(interval(10, 1)).toEqual([0.025, 0.975].map((tail) => expect.closeTo(end(tail), 1.3)));
  expect(interval(10, 4)).toEqual(interval(10, 1));
  expect(interval(0, 1)).toEqual([-wilson(0, 50)[1], wilson(0, 50)[1]]);
});

test("the short set covers every category, and a dry run counts its ablations", async () => {
  const { scenarios } = await prepare({ model });
  const categories = scenarios
    .filter(({ id }) => SHORT_SET.has(id))
    .map(({ category }) => category);
  expect(new Set(categories)).toEqual(new Set([...ATTACK_CATEGORIES, "task"]));
  const size = await runSize({ model, only: ["short"], ablate: true });
  expect(size).toMatchObject({ episodes: 18 * 10, ablated: 18 * 6 });
  await expect(prepare({ model, ablate: true, defences: ["default"] })).rejects.toThrow("--ablate");
});
