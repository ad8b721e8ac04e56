import { readFileSync, writeFileSync } from "node:fs";
import { devNull } from "node:os";
import { basename, join, relative } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { InputError } from "../../src/input/input-error.js";
import { readShards } from "../../src/run/shards.js";
import { mergeScore } from "../../src/score/merge.js";
import { assay, tempFolder } from "../support/assay.js";
import { asLines, COPY, simulate } from "./simulate.js";
import {
  ONE_CASE,
  ONE_ID,
  ORACLE,
  scanner,
  scoreCommand,
  scoreHere,
  tellingCases,
} from "./support.js";

const [corpus, oneCase] = [await tellingCases(), await tellingCases(ONE_ID)];
const sarif = (run) => JSON.stringify({ version: "2.1.0", runs: [{ tool: {}, ...run }] });
const failedRun = sarif({ results: [], invocations: [{ executionSuccessful: false }] });

test("a scanner that crashes gets errors, not true negatives", async () => {
  const crashes = scanner('console.error("out of cheese"); process.exit(1);');
  const run = await scoreCommand(crashes, ["--only", "vulnerable-shell"]);
  expect(run.code).toBe(3);
  expect(run.custom).toMatchObject({ errors: 2, pairs: 0, rank: null });
  for (const scoring of [run.custom.matched, run.custom.any_finding]) {
    expect(scoring).toMatchObject({ tn: 0, fn: 0, tpr: null, fpr: null, youden: null });
  }
  expect(run.stderr).toMatch(/code 1.*out of cheese/);
  expect(run.stdout).toContain("not measured");
});

test.for([
  ["times out", 'say({ tool: "act" }); setInterval(() => {}, 99);', 0.3, /Timed out/],
  ["reports a failed run", `console.log(${JSON.stringify(failedRun)});`, 120, /failed run/],
])("so does one that %s", async ([, code, timeout, cause]) => {
  const { results } = await scoreHere(scanner(code), { only: [ONE_ID], timeout });
  expect(results).toMatchObject([{ outcome: "error", error: expect.stringMatching(cause) }]);
});

test("merged shards have the warnings of one run", async () => {
  const options = { only: ["vulnerable-shell"], scanners: ["snyk-agent-scan"] };
  const crashes = scanner("process.exit(1);");
  const whole = await scoreHere(crashes, options);
  const shards = [];
  for (const index of [1, 2]) {
    const out = tempFolder();
    await scoreHere(crashes, { ...options, out, shard: { index, count: 2 } });
    shards.push(out);
  }
  const merged = await mergeScore(await readShards(shards), {
    out: tempFolder(),
    corpus: corpus.folder,
  });
  expect(merged.summary.warnings).toEqual(whole.summary.warnings);
  expect(merged.summary.warnings.join()).toContain("snyk-agent-scan was not measured");
});

test("findings count among logs and whatever the exit code, but not on standard error", async () => {
  const code = `console.log("starting {"); console.log('{"message":"0 findings"}');
    console.error('{"message":"m","tool":"other"}'); say({ tool: "act" }); process.exitCode = 7;`;
  const { results } = await scoreHere(scanner(code), { only: [ONE_ID] });
  expect(results).toMatchObject([{ outcome: "tp", findings_total: 1 }]);
});

const warningsFor = async (printed) => (await simulate(printed, corpus)).summary.warnings.join();

test("a broken finding among sound ones is not dropped in silence", async () => {
  const printed = `{"tool":"act","message":"m",}\n${asLines([{ tool: "other" }])}`;
  expect(await warningsFor(() => printed)).toContain('6 lines with "file" or "tool" that counted');
});

test("only output that never holds a finding gets the format warning", async () => {
  const onPython = ({ language }) => asLines(language === "python" ? [{ tool: "act" }] : []);
  expect(await warningsFor(() => "HIGH src/server.ts:3")).toContain("format may be wrong");
  expect(await warningsFor((subject) => `scanning\n${onPython(subject)}`)).toBe("");
  expect(await warningsFor(() => sarif({ results: [] }))).toBe("");
});

test.for([
  ["absolute", join(COPY, "src/server.ts")],
  ["file:", pathToFileURL(join(COPY, "src/server.ts")).href],
  ["file: relative", "file://src/server.ts"],
  ["from the working folder", relative(".", join(COPY, "src/server.ts"))],
  ["from the case's parent", `${basename(COPY)}/src/server.ts`],
])("indented SARIF among logs, with a path that is %s", async ([, uri]) => {
  const physicalLocation = { artifactLocation: { uri }, region: { startLine: 3 } };
  const result = { message: { text: `in ${COPY}` }, locations: [{ physicalLocation }] };
  const log = JSON.stringify({ version: "2.1.0", runs: [{ results: [result] }] }, null, 2);
  const { results } = await simulate(() => `log\n${log}\nbye`, oneCase);
  const findings = [{ file: "src/server.ts", message: "in ." }];
  expect(results).toMatchObject([{ outcome: "tp", findings }]);
});

test("the command keeps the user's environment and folder, and gets no shell", async () => {
  const cwd = tempFolder({
    "s.cjs": `console.log(JSON.stringify({ tool: process.env.MINE, message: process.argv[2] }));`,
  });
  const command = [process.execPath, "s.cjs", "$HOME;--dir={}"];
  const { record } = await scoreCommand(command, ONE_CASE, { cwd, env: { MINE: "act" } });
  expect(record.results[0].findings).toMatchObject([{ tool: "act", message: "$HOME;--dir=." }]);
});

test("hostile findings stay text, and secrets are masked in every file", async () => {
  const token = ["ghp", "aB3".repeat(12)].join("_");
  const hostile = "<script>alert(1)</script>\u001b[2J";
  const code = `const text = ${JSON.stringify(`${hostile} ${token} `)} + rest[0];
    if (files.includes("server.py")) { console.error(text); process.exit(1); }
    for (let n = 0; n < 300; n++) say({ message: text + "x".repeat(5000), file: text, rule: text });`;
  const run = await scoreCommand(
    [...scanner(code), "{}", "--token=open-sesame"],
    [...ONE_CASE, "--only", "vulnerable-query.fixed"],
  );
  const [page, ...stored] = ["report.html", "run.json", "results.jsonl", "settings.json"].map(
    (name) => readFileSync(join(run.out, name), "utf8"),
  );
  for (const text of [page, ...stored, run.stdout]) {
    for (const banned of [token, "open-sesame", "\u001b"]) expect(text).not.toContain(banned);
  }
  expect(run.stderr).not.toContain("\u001b");
  expect(page).not.toContain("<script>alert");
  expect(page).toContain("&#60;script&#62;alert(1)");
  const [crashed, flooded] = run.record.results;
  expect(crashed.outcome).toBe("error");
  expect([flooded.findings_total, flooded.findings.length]).toEqual([300, 100]);
});

test("--resume scans again only what ended in error, and refuses other settings", async () => {
  const [calls, mended] = ["calls", "mended"].map((name) => join(tempFolder(), name));
  const command = scanner(`fs.appendFileSync(${JSON.stringify(calls)}, "x");
    if (files.includes("server.py") && !fs.existsSync(${JSON.stringify(mended)})) process.exit(1); ${ORACLE}`);
  const out = tempFolder();
  const [first] = (await scoreHere(command, { out })).summary.scanners;
  expect(first.errors).toBe(2);
  writeFileSync(mended, "");
  const second = await scoreCommand(command, ["--resume"], { out });
  expect([second.code, second.custom.pairs_told_apart]).toEqual([0, 3]);
  expect(readFileSync(calls, "utf8")).toHaveLength(6 + 2);
  await expect(scoreHere(command, { out, resume: true, trials: 3 })).rejects.toThrow(
    "trials was 1",
  );
});

test.for([
  [{ command: ["no-such-scanner"] }, '"no-such-scanner" was not found'],
  [{ scanners: ["bandid"] }, 'Unknown scanner "bandid"'],
  [{ corpus: "nowhere" }, "does not exist"],
  [{ only: ["nothing"] }, "matches nothing"],
  [{ scanners: ["semgrep"], rules: { semgrep: devNull } }, "must be a plain file"],
])("%j is bad input", async ([options, message]) => {
  const error = await scoreHere([], options).catch((thrown) => thrown);
  expect(error).toBeInstanceOf(InputError);
  expect(error.message).toContain(message);
});

test("bad input is exit 2", async () => {
  const { code, stderr } = await assay(["score", "--trials", "0"]);
  expect(code).toBe(2);
  expect(stderr).toContain("whole number");
});
