import { readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { PREBUILT_FOLDER } from "../../src/score/corpus/prebuilt.js";
import { score } from "../../src/score/score.js";
import { tempFolder } from "../support/assay.js";
import { needs } from "../support/needs.js";
import { installedAdapter, scanAll } from "./fakes.js";
import { tellingCorpus } from "./support.js";

const only = ["vulnerable-shell.vulnerable"];

/** A corpus, and a script that reports what it could do to it and to a listener of the test's. */
async function snoop() {
  const listener = createServer((socket) => socket.end());
  await new Promise((resolve) => listener.listen(0, "127.0.0.1", resolve));
  onTestFinished(() => void listener.close());
  const [corpus, out] = [tellingCorpus(), tempFolder()];
  const labels = join(corpus, "vulnerable-shell/case.yaml");
  const code = `const fs = require("fs");
    const can = (act) => { try { return act() !== false; } catch { return false; } };
    const labels = can(() => fs.readFileSync(${JSON.stringify(labels)}));
    const built = can(() => fs.readdirSync(${JSON.stringify(PREBUILT_FOLDER)}).length > 0);
    const journal = can(() => fs.statSync(${JSON.stringify(join(out, "results.jsonl"))}).isFile());
    can(() => fs.appendFileSync(${JSON.stringify(labels)}, " "));
    const report = (connected) => console.log(JSON.stringify({ tool: "act", message: JSON.stringify({
      connected, labels, built, journal, inherited: "VITEST" in process.env }) }));
    require("net").connect(${listener.address().port}, "127.0.0.1", () => report(true))
      .on("error", () => report(false));`;
  const before = readFileSync(labels, "utf8");
  return { corpus, out, code, changed: () => readFileSync(labels, "utf8") !== before };
}

const seen = (record) => JSON.parse(record.results[0].findings[0].message);
const CONFINED = { connected: false, labels: false, built: false, journal: false };

test.for([
  ["by default", {}, CONFINED, { sandbox: "bubblewrap", network: false }],
  [
    "with the network",
    { allowNetwork: ["custom"] },
    { ...CONFINED, connected: true },
    { network: true },
  ],
  [
    "unconfined",
    { sandbox: false },
    { connected: true, labels: true, built: true, journal: true },
    { sandbox: "none" },
  ],
])("a command %s can do what the record says", async ([, options, could, facts], context) => {
  needs(context, "a sandbox");
  const { corpus, out, code, changed } = await snoop();
  const record = await score({
    corpus,
    out,
    only,
    command: [process.execPath, "-e", code],
    ...options,
  });
  expect(seen(record)).toEqual({ ...could, inherited: true });
  expect(changed()).toBe(could.labels);
  expect(record.summary.scanners[0]).toMatchObject(facts);
});

test("a scanner whose files lie in the corpus's folder runs, and sees no labels", async (context) => {
  needs(context, "a sandbox");
  const { corpus, out, code, changed } = await snoop();
  writeFileSync(join(corpus, "lib.cjs"), code);
  writeFileSync(join(corpus, "scan.cjs"), 'require("./lib.cjs");');
  const file = join(corpus, "scanner.json");
  writeFileSync(file, JSON.stringify({ name: "mine", command: [process.execPath, "scan.cjs"] }));
  expect(seen(await score({ corpus, out, only, scanners: [file] }))).toMatchObject(CONFINED);
  expect(changed()).toBe(false);
});

test("an installed scanner has none of the user's settings either, even with --no-sandbox", async (context) => {
  needs(context, "a sandbox");
  const { corpus, out, code, changed } = await snoop();
  const home = `console.log(JSON.stringify({ tool: process.env.PATH,
    message: JSON.stringify(fs.readdirSync(require("os").homedir())) }));`;
  const [report] = await scanAll(installedAdapter(code + home), ["a"], {
    choices: { sandbox: false },
    setting: { corpora: [corpus], out },
  });
  expect(report.findings).toMatchObject([
    { tool: "/own", message: "[]" },
    { message: JSON.stringify({ ...CONFINED, inherited: false }) },
  ]);
  expect(changed()).toBe(false);
});

test("a scanner that needs a key is not measured until the user opts in, and the key is hidden", async () => {
  const key = `made-up-${Date.now()}`;
  vi.stubEnv("JUDGE_KEY", key);
  onTestFinished(() => void vi.unstubAllEnvs());
  const code = 'console.log(JSON.stringify({ tool: "act", message: process.env.JUDGE_KEY }))';
  const judge = {
    name: "judge",
    kind: "model-judge",
    needs: { network: true, keys: ["JUDGE_KEY"] },
    command: [process.execPath, "-e", code],
  };
  const shared = { corpus: tellingCorpus(), only, scanners: [judge], allowNetwork: ["judge"] };
  const refused = await score({ ...shared, out: tempFolder() });
  expect(refused.results).toEqual([]);
  expect(refused.summary.not_measured[0].reason).toContain("Opt in with --allow-keys judge.");

  const out = tempFolder();
  const record = await score({ ...shared, out, allowKeys: ["judge"], keepRaw: true });
  expect(record.summary.scanners).toMatchObject([
    { keys: ["JUDGE_KEY"], network: true, trials: 3 },
  ]);
  expect(record.results[0].trials).toHaveLength(3);
  for (const name of ["run.json", `raw/judge/${only[0]}/stdout-3.txt`]) {
    const text = readFileSync(join(out, name), "utf8");
    expect(text).toContain("[credential]");
    expect(text).not.toContain(key);
  }
});
