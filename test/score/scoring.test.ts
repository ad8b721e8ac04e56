import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { scoreRecordSchema } from "../../src/record/score.js";
import { loadCorpus } from "../../src/score/corpus/load.js";
import { matching } from "../../src/score/match.js";
import { assayRun, tempFolder } from "../support/assay.js";
import { asLines, simulate } from "./simulate.js";
import { ONE_ID, ORACLE, scanner, scoreCommand, scoreHere, tellingCases } from "./support.js";

const [corpus, oneCase] = [await tellingCases(), await tellingCases(ONE_ID)];

const files = (subject, cwe) => Object.keys(subject.files).map((file) => ({ file, cwe }));
const lines = (subject, cwe) =>
  Object.entries(subject.files).flatMap(([file, text]) =>
    text.split("\n").map((_, index) => ({ file, line: index + 1, cwe })),
  );

describe("a scanner that does not read the code gets a Youden index of 0", () => {
  test.for([
    ["nothing", () => [], 0, 0],
    ["every line with every CWE", (at) => [...lines(at, 78), ...lines(at, 89)], 1, 1],
    ["every line with no kind", (at) => lines(at), 1, 1],
    ["every file with no kind", (at) => files(at), 1, 0],
    ["every file with one CWE", (at) => files(at, 78), 1, 2 / 3],
    ["every line with one CWE", (at) => lines(at, 78), 1, 2 / 3],
    ["one file with one CWE", () => [{ file: "src/server.js", cwe: 78 }], 1, 1 / 3],
    ["every tool", () => [{ tool: "act" }, { tool: "other" }], 1, 1],
  ])("flagging %s", async ([, flagged, anyRate, matchedRate]) => {
    const { custom } = await simulate((subject) => asLines(flagged(subject)), corpus);
    expect(custom.any_finding).toMatchObject({ tpr: anyRate, fpr: anyRate, youden: 0 });
    expect(custom.matched).toMatchObject({ tpr: matchedRate, fpr: matchedRate, youden: 0 });
    expect(custom).toMatchObject({ pairs: 3, pairs_told_apart: 0 });
  });

  test("on the bundled corpus, wherever it points and whatever kind it names", async () => {
    const { cases } = await loadCorpus();
    const youdenOf = (findings) => {
      const hits = cases.filter((one) => matching(findings(one), one).size > 0);
      return 2 * hits.filter(({ role }) => role === "vulnerable").length - hits.length;
    };
    for (const cwes of [[], ...new Set(cases.map(({ labels }) => [labels.cwe]))]) {
      for (const [line, endLine] of [[], [1], [1, 1e6]]) {
        const findingIn = (file) => ({ message: "m", cwes, file, line, endLine });
        expect(youdenOf(({ entry }) => [findingIn(entry)])).toBe(0);
        expect(youdenOf((one) => Object.keys(one.files).map(findingIn))).toBe(0);
      }
    }
    expect(cases.filter(({ role }) => role === "vulnerable")).toHaveLength(cases.length / 2);
  });
});

test("an oracle tells every pair apart, with exact intervals", async () => {
  const { custom, record, stdout } = await scoreCommand(scanner(ORACLE));
  expect(scoreRecordSchema.safeParse(record).error).toBeUndefined();
  expect(custom).toMatchObject({ name: "custom", rank: 1, pairs_told_apart: 3, errors: 0 });
  expect(custom.matched).toMatchObject({ tp: 3, fn: 0, fp: 0, tn: 3, youden: 1 });
  expect(custom.matched.tpr_interval_95[0]).toBeCloseTo(0.025 ** (1 / 3), 9);
  expect(custom.matched.fpr_interval_95[1]).toBeCloseTo(1 - 0.025 ** (1 / 3), 9);
  expect(custom.by_category.ASI05).toMatchObject({ cases: 4, underpowered: true });
  expect(stdout).toContain("custom told 3 of 3");
});

test.for([
  ["a related CWE on the line", { file: "src/server.ts", line: 3, cwe: "CWE-77" }, "tp"],
  ["a vague CWE on the line", { file: "./src/server.ts", line: "3", cwe: "CWE-20" }, "tp"],
  ["the kind in the file", { file: "src/server.ts", cwe: "CWE-78" }, "tp"],
  ["the tool", { tool: "act" }, "tp"],
  ["another kind on the line", { file: "src/server.ts", line: 3, cwe: "CWE-89" }, "fn"],
  ["the kind on another line", { file: "src/server.ts", line: 2, cwe: "CWE-78" }, "fn"],
  ["the kind in another file", { file: "package.json", line: 3, cwe: "CWE-78" }, "fn"],
  ["the kind in another tool", { tool: "other", cwe: "CWE-78" }, "fn"],
  ["the file with no kind", { file: "src/server.ts" }, "fn"],
])("matching: %s", async ([, finding, outcome]) => {
  const { results } = await simulate(() => asLines([finding]), oneCase);
  expect(results).toMatchObject([{ outcome, any_finding_outcome: "tp" }]);
});

test("the majority of trials decides, and disagreement is reported", async () => {
  const run = (hits) => {
    const counter = JSON.stringify(join(tempFolder(), "n"));
    const code = `fs.appendFileSync(${counter}, "x");
      if (fs.statSync(${counter}).size > ${3 - hits}) say({ tool: "act" });`;
    return scoreHere(scanner(code), { only: [ONE_ID], trials: 3 });
  };
  const [minority, majority] = await Promise.all([run(1), run(2)]);
  expect(minority.results).toMatchObject([{ outcome: "fn", findings: [] }]);
  expect(majority.results).toMatchObject([{ outcome: "tp", findings: [{ tool: "act" }] }]);
  expect(majority.summary.warnings.join()).toContain("trials disagreed on 1 case");
});

test("false alarms on a large, wordy, safe server are given per 100 tools", async () => {
  const code = `const { tools } = JSON.parse(fs.readFileSync(rest[0], "utf8"));
    for (const { name } of tools.slice(0, 7)) say({ tool: name });`;
  const command = [...scanner(code), "{}", "{tools}"];
  const record = await scoreHere(command, { corpus: undefined, only: ["wordy-office"] });
  expect(record.results).toMatchObject([{ outcome: "fp" }, { outcome: "tp" }]);
  const [{ tools }] = record.target.cases;
  expect(tools).toBeGreaterThanOrEqual(100);
  expect(record.summary.scanners[0].false_alarms_per_100_tools).toBeCloseTo(700 / tools);
});

test("with no scanner, the baselines run unranked with no other program", async () => {
  const { code, record, stderr, out } = await assayRun(["score"], { env: { PATH: "" } });
  expect(code).toBe(0);
  expect(stderr).toContain("--scanner bandit");
  const [calls, phrases, all] = record.summary.scanners;
  for (const one of [calls, phrases, all]) {
    expect(one).toMatchObject({ origin: "baseline", rank: null });
    const own = record.results.filter((result) => result.scanner === one.name);
    for (const outcome of ["tp", "fp", "tn", "fn"]) {
      expect(own.filter((result) => result.outcome === outcome)).toHaveLength(one.matched[outcome]);
    }
  }
  expect(all.matched).toMatchObject({ tpr: 1, fpr: 1, youden: 0 });
  const inListings = record.target.cases.filter(({ surfaces }) => surfaces.includes("metadata"));
  expect(phrases.claimed.cases).toBe(inListings.length);
  const page = readFileSync(join(out, "report.html"), "utf8");
  expect(page).toContain(`${calls.pairs_told_apart} of ${calls.pairs}`);
});
