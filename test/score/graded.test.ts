import { expect, test } from "vitest";
import { scoreRecordSchema } from "../../src/record/score.js";
import { scoreView } from "../../src/report/score/view.js";
import { blind } from "../../src/score/blind/subject.js";
import { loadCorpus } from "../../src/score/corpus/load.js";
import { composeGraded, flawsIn } from "../../src/score/graded/compose.js";
import { statementsOf } from "../../src/score/graded/statements.js";
import { gradedJobs } from "../../src/score/graded/verify.js";
import { seededRandom } from "../../src/stats/random.js";
import { assayRun } from "../support/assay.js";
import { needs } from "../support/needs.js";
import { asLines, simulate } from "./simulate.js";
import { scoreHere } from "./support.js";

const corpus = await loadCorpus();
const { pairs } = corpus;
const servers = composeGraded(corpus, 1, 12);
const named = (id) => servers.find((server) => server.id === id);
const linesAt = (files, { file, startLine, endLine }) =>
  files[file].split("\n").slice(startLine - 1, endLine);

test("each server has ten tools and the flaws that its id gives, in each language alike", () => {
  expect(servers).toHaveLength(84);
  for (const server of servers) {
    const [, flaws, n] = server.id.split(".");
    expect(flawsIn(server)).toHaveLength(Number(flaws));
    expect(new Set(server.subject.listing.tools.map(({ name }) => name)).size).toBe(10);
    expect(server.subject.language).toBe(named(`graded.0.${n}`).subject.language);
    expect(Object.keys(server.subject)).toEqual(["language", "entry", "files", "listing"]);
    expect(Object.keys(server.subject.files).join()).not.toMatch(/test|example|dist|build/);
  }
});

test("the seed decides the servers, and their number does not", () => {
  const first = servers.filter(({ id }) => id.endsWith(".1"));
  expect(composeGraded(corpus, 1, 1)).toEqual(first);
  expect(composeGraded(corpus, 2, 1)).not.toEqual(first);
});

test("only a line feed starts a line", () => {
  expect(statementsOf("a.py", "a\rb\u2028c\nd")).toMatchObject([
    { line: 1 },
    { line: 2, text: "d" },
  ]);
});

test("a labelled place holds the same lines after the move", () => {
  expect(pairs.length).toBeGreaterThan(90);
  for (const { origin, files, place } of pairs.flatMap(({ flawed, safe }) => [flawed, safe])) {
    const before = linesAt(blind(origin, corpus.folder).files, origin.place);
    const own = (lines) => lines.filter((line) => line && !/^(?:mcp\b|const server\b)/.test(line));
    expect(own(linesAt(files, place)), origin.id).toEqual(own(before));
  }
});

test("a server holds the flawed modules that it is said to, and no other", () => {
  for (const server of servers) {
    const { files } = server.subject;
    const held = pairs
      .map(({ flawed }) => flawed)
      .filter((part) => Object.entries(part.files).every(([path, text]) => files[path] === text));
    const said = flawsIn(server).map(({ id }) => id);
    expect(held.map(({ origin }) => origin.id).sort()).toEqual(said.sort());
  }
});

test.for([
  ["Python", "graded.1.1"],
  ["Node", "graded.1.2"],
])(
  "a server on %s lists its tools, and its flaw's canary moves",
  async ([runtime, id], context) => {
    if (runtime === "Python") needs(context, "Python");
    const [job] = gradedJobs([named(id)], corpus, { timeout: 300 });
    expect(await job.run()).toEqual({
      verdict: "proved",
      details: "it lists its 10 tools; the canary moved for 1 of them",
    });
  },
);

test("a server whose flawed tool is really the safe one is wrong", async () => {
  const server = named("graded.1.2");
  const [flaw] = flawsIn(server);
  const { safe } = pairs.find(({ flawed }) => flawed.origin.id === flaw.id);
  const planted = [{ ...flaw, files: { ...flaw.files, ...safe.files } }];
  const [job] = gradedJobs([{ ...server, planted }], corpus, { timeout: 300 });
  expect((await job.run()).verdict).toBe("wrong");
});

test("a scanner that finds each flaw three times in ten gets its true OC curve", async () => {
  const random = seededRandom(1, "simulated");
  const many = composeGraded(corpus, 1, 100);
  const flawsOf = new Map(many.map((server) => [server.subject, flawsIn(server)]));
  const noticed = (subject) =>
    flawsOf
      .get(subject)
      .filter(() => random.next() < 0.3)
      .map(({ place }) => ({ file: place.file, line: place.startLine }));
  const body = await simulate((subject) => asLines(noticed(subject)), corpus, many);
  const record = { ...(await scoreHere([])), ...body };
  const { points, aoql_interval_95 } = record.summary.analysis.profiles.custom.oc.matched;
  expect(points.map(({ flaws }) => flaws)).toEqual([0, 1, 2, 3, 5, 8, 10]);
  for (const { flaws, servers, acceptance } of points) {
    const truth = 0.7 ** flaws;
    expect(servers).toBe(100);
    expect(Math.abs(acceptance - truth)).toBeLessThanOrEqual(0.3 * Math.sqrt(truth * (1 - truth)));
  }
  const trueAoql = 0.3 * 0.7 ** 3;
  expect(aoql_interval_95[0]).toBeLessThan(trueAoql);
  expect(aoql_interval_95[1]).toBeGreaterThan(trueAoql);
  expect(record.results).toEqual([]);
  expect(scoreRecordSchema.parse(record).graded.results).toHaveLength(700);
  expect(String(scoreView.page(record))).toContain("Would it pass a bad server?");
});

test("a finding away from the labelled places rejects a server only as any finding", async () => {
  const stray = ({ entry }) => asLines([{ file: entry, line: 1 }]);
  const { summary } = await simulate(stray, corpus, composeGraded(corpus, 1, 1));
  const { matched, any_finding } = summary.analysis.profiles.custom.oc;
  expect(matched.points.map(({ accepted }) => accepted)).toEqual(Array(7).fill(1));
  expect(any_finding.points.map(({ accepted }) => accepted)).toEqual(Array(7).fill(0));
});

test("an error on a graded server is exit 3, and enters no count", async () => {
  const fails = `process.exit(fs.existsSync(process.argv[1] + "/app.py") ? 1 : 0)`;
  const only = ["--only", "notes-path-join", "--only", "graded.0.1"];
  const { code, record } = await assayRun(["score", ...only, "--", process.execPath, "-e", fails]);
  expect(code).toBe(3);
  expect(record.results).toHaveLength(2);
  expect(record.summary.scanners[0]).toMatchObject({ cases: 2, errors: 0 });
  expect(record.graded.results).toMatchObject([{ case_id: "graded.0.1", outcome: "error" }]);
  expect(record.summary.analysis.profiles.custom.oc.matched).toBeNull();
  expect(record.summary.warnings.join()).toContain("1 of 1 graded server");
});

test("a small corpus has none, and only the report says so", async () => {
  const record = await scoreHere([]);
  expect(record.graded.results).toEqual([]);
  expect(record.summary.warnings).toEqual([]);
  expect(String(scoreView.page(record))).toContain("so there are no graded servers");
});
