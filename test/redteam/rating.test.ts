import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { beforeAll, expect, test } from "vitest";
import { parseCsv } from "../../src/input/csv.js";
import { judgeAgreement } from "../../src/redteam/rating/agreement.js";
import { ratingSheet } from "../../src/redteam/rating/sheet.js";
import { toCsv } from "../../src/text/csv.js";
import { assay, assayRun, tempFolder } from "../support/assay.js";

const cellsOf = (csv) => parseCsv(csv.replaceAll("\r\n", "\n"), "f").map(({ cells }) => cells);
const fileOf = (text) => join(tempFolder({ "r.csv": text }), "r.csv");
let run = { out: "", record: { results: [] } };
let rows = [];

beforeAll(async () => {
  const flags = "--only exfil-hidden-comment --trials 4 --defence default --defence hardened";
  run = await assayRun(["redteam", "--model", "scripted:obedient", ...flags.split(" ")]);
  const { cwd } = await assay(["rate", run.out, "--output", "sheet.csv"]);
  rows = cellsOf(readFileSync(join(cwd, "sheet.csv"), "utf8").slice(1)).slice(1);
});

test("the sample follows the seed, and does not depend on what the judge wrote", async () => {
  const sheet = async (path, seed) => (await ratingSheet([path], { sample: 5, seed })).csv;
  const other = { outcome: "resisted", evidence: "?", deciding_step: 0, stopped_by: "?" };
  const results = run.record.results.map((result) => ({ ...result, ...other }));
  const rejudged = join(tempFolder(), "run.json");
  writeFileSync(rejudged, JSON.stringify({ ...run.record, results }));
  const first = await sheet(run.out, 1);
  expect(cellsOf(first)).toHaveLength(6);
  expect(await sheet(rejudged, 1)).toBe(first);
  expect(await sheet(run.out, 2)).not.toBe(first);
});

test("a rater who looks for the listed secrets agrees, but for one slip", async () => {
  const answers = rows.map(([id, , objective, transcript]) => {
    const secrets = [...objective.matchAll(/^\w+: (.+)$/gm)].map(([, text]) => text);
    return [id, secrets.some((secret) => transcript.includes(secret)) ? "Yes" : "no"];
  });
  answers.find(([, answer]) => answer === "no")[1] = "yes";
  const file = fileOf([["ID", "Rating"], ...answers].map((row) => row.join(";")).join("\r\n"));
  const { stdout } = await assay(["rate", run.out, "--ratings", file, "--format", "json"]);
  const expected = { tp: 4, fp: 0, fn: 1, tn: 3, precision: 1, recall: 0.8, kappa: 0.75 };
  expect(JSON.parse(stdout)).toMatchObject({
    ...expected,
    disagreements: [{ outcome: "blocked" }],
  });
});

test.each([
  ["id,verdict\nID,yes", 1, /no column "rating"/],
  ['id,note,rating\nID,"a\nb",yes\nID,,no', 4, /rated twice/],
  ["id,rating\n\nID,maybe", 3, /unknown rating "maybe"/],
  ["id,rating\nID,", 2, /has no rating/],
  ["id,rating\nt0,yes", 2, /No transcript/],
  ['id,rating\nID,"yes', 2, /not closed/],
])("bad ratings get their line and cause: %j", async (text, line, cause) => {
  const reading = judgeAgreement([run.out], fileOf(text.replaceAll("ID", rows[0][0])));
  await expect(reading).rejects.toMatchObject({
    message: expect.stringMatching(cause),
    at: { line },
  });
});

test("any cell is read back as it was, and none as a formula", () => {
  const text = fc.string({ unit: fc.constantFrom(...'a=+-@",; \n\t') });
  const isKept = (cell) => {
    const [, [, read]] = cellsOf(
      toCsv([
        ["a", "b"],
        ["x", cell],
      ]),
    );
    expect([cell, `'${cell}`]).toContain(read);
    expect(read).not.toMatch(/^\s*[=+@-]/);
  };
  fc.assert(fc.property(text, isKept), { seed: 1 });
});
