import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { localRules } from "../../src/score/scanners/rules.js";
import { score } from "../../src/score/score.js";
import { tempFolder } from "../support/assay.js";
import { needs } from "../support/needs.js";
import { installedAdapter, scanAll } from "./fakes.js";
import { tellingCorpus } from "./support.js";

const said = (report) => report.findings?.map(({ message }) => message).join() ?? report.message;

/** A scanner of many folders that logs each batch's last lines, and crashes on Python until mended. */
function batchScanner(folder) {
  const code = `const [log, mended] = ["log", "mended"].map((name) => path.join(${JSON.stringify(folder)}, name));
    const files = process.argv.slice(1).map((one) =>
      ["src/server.ts", "src/server.js", "server.py"].map((name) => path.join(one, name)).find(fs.existsSync));
    fs.appendFileSync(log, files.map((file) => path.extname(file)).join("") + "\\n");
    for (const file of files) {
      if (file.endsWith(".py") && !fs.existsSync(mended)) process.exit(1);
      if (fs.readFileSync(file, "utf8").includes("(input)")) console.log(JSON.stringify({ file, line: 3, message: "m" }));
    }`;
  return { name: "many", batch: 10, command: [process.execPath, "-e", code, "{}"] };
}

test("batches keep twins apart, lose only the cases at fault, and resume with those alone", async () => {
  const folder = tempFolder();
  const batches = () => readFileSync(join(folder, "log"), "utf8").trim().split("\n");
  const options = { corpus: tellingCorpus(), out: tempFolder(), scanners: [batchScanner(folder)] };
  const first = await score(options);
  expect(first.summary.scanners).toMatchObject([
    { mode: "batched", errors: 2, pairs_told_apart: 2 },
  ]);
  const shared = batches().filter((batch) => batch.length > 3);
  expect(shared.map((batch) => batch.split(".").sort().join(""))).toEqual(["jspyts", "jspyts"]);

  writeFileSync(join(folder, "mended"), "");
  writeFileSync(join(folder, "log"), "");
  const resumed = await score({ ...options, resume: true });
  expect(resumed.summary.scanners[0].pairs_told_apart).toBe(3);
  expect(batches()).toEqual([".py", ".py"]);
});

const ECHO_EACH = `for (const folder of process.argv.slice(1)) {
  const text = fs.readFileSync(folder + "/server.py", "utf8");
  if (text === "hang") setInterval(() => 0, 99);
  const file = text === "nowhere" ? "server.py" : folder + "/server.py";
  console.log(JSON.stringify({ file, message: text + " of " + (process.argv.length - 1) }));
}`;

test("each case of a batch gets its own findings, unless one can't be placed", async () => {
  const adapter = installedAdapter(ECHO_EACH, { batch: 2 });
  const reports = await scanAll(adapter, ["a", "b", "c", "nowhere"]);
  expect(reports.map(said)).toEqual(["a of 2", "b of 2", "c of 1", "nowhere of 1"]);
  expect(reports[0].findings[0].file).toBe("server.py");
  expect(reports[0].elapsedS).toBe(reports[1].elapsedS);
});

test("a batch that hangs is split", async () => {
  const adapter = installedAdapter(ECHO_EACH, { batch: 2 });
  const reports = await scanAll(adapter, ["a", "hang"], {
    setting: { timeoutS: 0.2 },
    hangs: "hang",
  });
  expect(reports.map(said)).toEqual(["a of 1", "Late."]);
});

const PYTHON_SCANNER = `import json, os, sys, time
seen = []
def main():
    text = open(sys.argv[1] + "/server.py").read()
    seen.append(text)
    while text == "flood": print("x" * 1000000)
    if text == "hang": time.sleep(1000)
    if text == "crash": raise ValueError("out of cheese")
    if text == "orphan" and "warm" in seen: os.kill(os.getppid(), 9); time.sleep(1000)
    print(json.dumps({"tool": "t", "message": " ".join(seen + os.listdir(os.environ["HOME"]))}))
    open(os.environ["HOME"] + "/baseline", "w")
`;

test("a fork starts warm and clean, and one that fails costs only its case", async (context) => {
  needs(context, "Python");
  needs(context, "a sandbox");
  const env = tempFolder();
  execFileSync("python3", ["-m", "venv", "--without-pip", env]);
  const python = join(env, "bin/python");
  const setUp = `import os, site, sys
os.chdir(site.getsitepackages()[0]); os.mkdir("fake-1.dist-info")
open("fake-1.dist-info/METADATA", "w").write("Name: fake")
open("fake-1.dist-info/entry_points.txt", "w").write("[console_scripts]\\nfake = fake:main")
open("fake.py", "w").write(sys.argv[1]); print(sys.base_prefix)`;
  const base = execFileSync(python, ["-c", setUp, PYTHON_SCANNER], { encoding: "utf8" }).trim();
  const program = [python, "-c", "import fake; fake.main()"];
  const adapter = installedAdapter("", {
    install: { run: async () => ({ program, python, path: "", readable: [env, base] }) },
    command: ["fake", "{}"],
    warmUp: "import fake; fake.seen.append('warm')",
  });
  const texts = ["a", "flood", "hang", "crash", "b", "orphan", "c"];
  const reports = await scanAll(adapter, texts, { hangs: "hang" });
  expect(reports.map(said)).toEqual([
    "warm a",
    expect.stringContaining("more than 32 MB"),
    "Late.",
    expect.stringContaining("out of cheese"),
    "warm b",
    "orphan",
    "c",
  ]);
});

test("a scan is reused until the case, the rules or the version changes, and is read anew", async () => {
  const cache = tempFolder();
  vi.stubEnv("ASSAY_CACHE", cache);
  onTestFinished(() => void vi.unstubAllEnvs());
  const code =
    'console.log(JSON.stringify({ tool: "t", rule: "R", message: crypto.randomUUID() }))';
  const rules = (text) => localRules(tempFolder({ "rule.yaml": text }));
  const scan = async (more, text = "a", choices = {}) => {
    const adapter = installedAdapter(code, { deterministic: true, rules: rules("one"), ...more });
    return (await scanAll(adapter, [text], { choices }))[0];
  };
  const first = await scan({});
  const again = await scan({ kinds: { R: ["ssrf"] } });
  expect(first.reusedFrom).toBeUndefined();
  expect(again).toMatchObject({
    reusedFrom: expect.any(String),
    elapsedS: first.elapsedS,
    findings: [{ message: said(first), cwes: [918] }],
  });

  const [stored] = readdirSync(cache, { recursive: true }).filter((name) => name.endsWith(".gz"));
  const others = [
    await scan({}, "b"),
    await scan({ version: "2" }),
    await scan({ rules: rules("two") }),
    await scan({ target: () => "server.py" }),
    await scan({ deterministic: undefined }),
    await scan({}, "a", { reuse: false }),
    await scan({}, "a", { network: true }),
  ];
  writeFileSync(join(cache, stored), "torn");
  for (const report of [...others, await scan({})]) {
    expect([report.reusedFrom, report.findings.length]).toEqual([undefined, 1]);
  }
});

test("reuse ends when a file that the command names changes, or its output can't be read", async () => {
  vi.stubEnv("ASSAY_CACHE", tempFolder());
  onTestFinished(() => void vi.unstubAllEnvs());
  const settings = join(tempFolder({ "settings.ini": "a" }), "settings.ini");
  const scan = async (more = {}) => {
    const env = { SETTINGS: settings };
    const adapter = installedAdapter("console.log(Date.now())", {
      deterministic: true,
      env,
      ...more,
    });
    return (await scanAll(adapter, ["a"]))[0];
  };
  const isFresh = ({ findings, reusedFrom }) => findings !== undefined && !reusedFrom;
  await scan();
  expect((await scan()).reusedFrom).toBeDefined();
  writeFileSync(settings, "longer");
  expect(isFresh(await scan())).toBe(true);

  const read = vi.fn(() => ({ findings: [] })).mockImplementationOnce(() => JSON.parse("old"));
  expect(isFresh(await scan({ read }))).toBe(true);
});
