import { createHash } from "node:crypto";
import { chmodSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import fc from "fast-check";
import { afterAll, beforeAll, describe, expect, test, vi } from "vitest";
import { scoreRecordSchema } from "../../src/record/score.js";
import { scoreView } from "../../src/report/score/view.js";
import { loadAdvisories } from "../../src/score/advisories/advisory.js";
import { unpackTarball, unpackWheel } from "../../src/score/advisories/archive.js";
import { grade } from "../../src/score/advisories/grade.js";
import { versionsOf } from "../../src/score/advisories/subjects.js";
import { verifyAdvisories } from "../../src/score/advisories/verify.js";
import { score } from "../../src/score/score.js";
import { assay, assayRun, tempFolder } from "../support/assay.js";
import { tarball, wheel } from "./archives.js";
import { scanner, tellingCorpus } from "./support.js";

const npmRelease = (version, call) =>
  tarball([
    ["package/package.json", JSON.stringify({ name: "shell", version, dependencies: { a: "1" } })],
    ["package/CHANGELOG.md", "Fixes a CVE."],
    ["package/dist/index.js.map", "{}"],
    ["package/dist/index.d.ts", ""],
    ["package/test/cve.js", "x();"],
    ["package/dist/index.js", `// CVE\nunquoted();\n${call}\n`],
    ["package/dist/near.js", "a();".padEnd(version === "1.0.0" ? 150_000 : 10)],
    ["package/dist/deep/far.js", "b();".padEnd(100_000)],
  ]);
const pypiRelease = (line) =>
  wheel([
    ["query/server.py", `import db\n\n${line}\n`],
    ["query-1.dist-info/METADATA", "Requires-Dist: db>=1\nRequires-Dist: x; extra == 'dev'\n"],
  ]);
const ARCHIVES = {
  "shell@1.0.0": npmRelease("1.0.0", "sink(input);"),
  "shell@1.0.1": npmRelease("1.0.1", "safe(input);"),
  "query==1.0.0": pypiRelease("sink(input)"),
  "query==1.0.1": pypiRelease("sink(checked(input))"),
};
const sha256 = (spec) => createHash("sha256").update(ARCHIVES[spec]).digest("hex");

function entry(registry, name, file) {
  const release = (version) => ({
    version,
    sha256: sha256(`${name}${registry === "npm" ? "@" : "=="}${version}`),
  });
  return {
    ...{ title: "A <b>flaw</b>.", registry, package: name, severity: "high" },
    ...{ cwe: 78, kind: "command-injection" },
    vulnerable: release("1.0.0"),
    fixed: release("1.0.1"),
    places: [{ file, vulnerable: [3, 3], fixed: [3, 3] }],
  };
}
const SHELL = entry("npm", "shell", "dist/index.js");
const QUERY = entry("pypi", "query", "query/server.py");
const folderOf = (...entries) =>
  tempFolder(
    Object.fromEntries(entries.map((one, n) => [`CVE-2000-100${n}.yaml`, JSON.stringify(one)])),
  );

/** Stands in for npm and for `python3 -m pip`: it logs its arguments, and copies an archive. */
const CLIENT = `#!/bin/sh
here=$(dirname "$0"); echo "$*" >> "$here/calls"
for word; do folder=$spec; spec=$word; done
cp "$here/$spec" "$folder/archive"`;
const registry = tempFolder({ npm: CLIENT, python3: CLIENT, calls: "" });
const calls = () => readFileSync(join(registry, "calls"), "utf8").split("\n").filter(Boolean);
const cache = tempFolder();
const env = { ASSAY_CACHE: cache, PATH: registry + delimiter + process.env.PATH };
const advisories = folderOf(SHELL, QUERY);

beforeAll(() => {
  for (const [spec, bytes] of Object.entries(ARCHIVES)) writeFileSync(join(registry, spec), bytes);
  for (const client of ["npm", "python3"]) chmodSync(join(registry, client), 0o755);
  for (const [name, value] of Object.entries(env)) vi.stubEnv(name, value);
});
afterAll(() => vi.unstubAllEnvs());

describe("archives", () => {
  test("give back any file's bytes", () => {
    const file = fc.tuple(
      fc.stringMatching(/^[a-z]{1,9}\/[a-z]{1,9}$/),
      fc.uint8Array({ maxLength: 1100, size: "max" }),
    );
    const holds = fc.property(fc.uniqueArray(file, { selector: ([path]) => path }), (files) => {
      const hex = (all) =>
        [...all].map(([path, bytes]) => [path, Buffer.from(bytes).toString("hex")]);
      const inFolder = files.map(([path, bytes]) => [`package/${path}`, bytes]);
      expect(hex(unpackTarball(tarball(inFolder)))).toEqual(hex(files));
      expect(hex(unpackWheel(wheel(files)))).toEqual(hex(files));
    });
    fc.assert(holds, { seed: 1, numRuns: 25 });
  });

  test("keep long names, and leave links out", () => {
    const long = ["x", "26 path=package/a/long.js\n", "x"];
    const tar = tarball([long, ["package/cut", ""], ["package/link", "", "2"], ["package/b", ""]]);
    expect([...unpackTarball(tar).keys()]).toEqual(["a/long.js", "b"]);
    expect(unpackWheel(wheel([["link.py", "elsewhere", 0o120777]])).size).toBe(0);
  });

  test.each(["a/../../b.js", "/b.js", "a\\..\\b.js", "C:/b.js"])("may not hold %s", (path) => {
    expect(() => unpackTarball(tarball([[path, ""]]))).toThrow("unsafe path");
    expect(() => unpackWheel(wheel([[path, ""]]))).toThrow("unsafe path");
  });
});

test("the bundled tier has 25 advisories, and is listed", async () => {
  const listed = JSON.parse((await assay(["list", "advisories", "--format", "json"])).stdout);
  expect(listed.length).toBeGreaterThanOrEqual(25);
  expect(listed.filter((one) => one.vulnerable.sha256 === one.fixed.sha256)).toEqual([]);
});

test.each([
  [{ package: "--registry=x" }, "package's name"],
  [{ package: "someone/repository" }, "package's name"],
  [{ fixed: { ...SHELL.fixed, version: "1.tgz" } }, "exact version"],
  [{ places: [{ file: "a.js", vulnerable: [3, 2] }] }, "first line"],
])("an entry with %j is refused", async (edit, words) => {
  await expect(loadAdvisories(folderOf({ ...SHELL, ...edit }))).rejects.toThrow(words);
});

const hit = { message: "m", file: "app/index.js", line: 3, rule: "R", cwes: [77] };
test.each([
  ["a hit that goes", [hit], [], [true, true]],
  ["a hit that stays, on another line", [hit], [{ ...hit, line: 9 }], [true, false]],
  ["a rule that fires less often", [hit, { ...hit, line: 1 }], [hit], [true, true]],
  ["a hit of no kind", [{ ...hit, cwes: [] }], [], [true, true]],
  ["the wrong kind", [{ ...hit, cwes: [89] }], [], [false, false]],
  ["the wrong line", [{ ...hit, line: 2 }], [], [false, false]],
  ["another rule that goes", [hit, { ...hit, line: 1, rule: "S" }], [hit], [true, false]],
  ["a change in another file", [hit, { ...hit, file: "app/b.js" }], [hit], [true, false]],
  ["a new message", [{ ...hit, rule: "" }], [{ ...hit, rule: "", message: "n" }], [true, false]],
])("grades %s", (_, vulnerable, fixed, expected) => {
  const { found, recognised } = grade(SHELL, { vulnerable, fixed }, { "app/index.js": "" });
  expect([found, recognised]).toEqual(expected);
});

describe.skipIf(process.platform === "win32")("with stand-ins for npm and pip", () => {
  test("a run grades each advisory apart from the corpus, and keeps none of the code", async () => {
    const command = scanner(`for (const { text, ...place } of lines)
      if (text.includes("sink(")) say({ ...place, rule: "sink" });`);
    const flags = ["--corpus", tellingCorpus(), "--only", "vulnerable-shell", "--only", "CVE-*"];
    const { code, stdout, record } = await assayRun(
      [
        "score",
        ...flags,
        "--scanner",
        "baseline-phrases",
        "--advisories",
        advisories,
        "--",
        ...command,
      ],
      { env },
    );
    expect(code).toBe(0);
    expect(record.results).toHaveLength(4);
    expect(record.advisories.scanners).toMatchObject([
      { name: "custom", measured: 2, found: 2, fixes_recognised: 1, errors: 0 },
      { name: "baseline-phrases", measured: 0, not_applicable: 2, found_interval_95: null },
    ]);
    expect(record.advisories.scanners[0].fixes_recognised_interval_95[0]).toBeCloseTo(0.01258, 5);
    expect(stdout).toContain(
      "custom found the flaw in 2 of 2 real advisories, and recognised 1 fix.",
    );
    expect(stdout).toContain("Not applicable, baseline-phrases: It needs a running server");
    expect(JSON.stringify(record)).not.toContain("unquoted");
    expect(scoreView.page(scoreRecordSchema.parse(record))).toContain("A &#60;b&#62;flaw");

    const [npm, pip] = ["pack ", "-m pip"].map((verb) =>
      calls().find((one) => one.startsWith(verb)),
    );
    expect(npm).toContain("--ignore-scripts");
    expect(pip).toContain("--no-deps --only-binary=:all:");
    expect(calls()).toHaveLength(4);
  });

  test("scanners see the same paths of both versions, blinded and bounded", async () => {
    const { vulnerable, fixed } = await versionsOf(SHELL, {});
    for (const { files } of [vulnerable, fixed]) {
      expect(Object.keys(files)).toEqual(["package.json", "app/index.js", "app/near.js"]);
    }
    expect(vulnerable.files["app/index.js"]).toBe("\nunquoted();\nsink(input);\n");
    expect(fixed.files["package.json"]).toBe(vulnerable.files["package.json"]);
    expect((await versionsOf(QUERY, {})).fixed.files["requirements.txt"]).toBe("db>=1\n");
  });

  test("a damaged archive in the cache is downloaded again", async () => {
    await versionsOf(SHELL, {});
    const before = calls().length;
    writeFileSync(join(cache, "advisories", SHELL.fixed.sha256), "torn");
    await versionsOf(SHELL, {});
    expect(calls()).toHaveLength(before + 1);
  });

  test("the tier runs alone, in shards, and a failed download is an error to resume", async () => {
    const late = { ...QUERY, fixed: { version: "2", sha256: "" } };
    ARCHIVES["query==2"] = pypiRelease("safe()");
    late.fixed.sha256 = sha256("query==2");
    const options = {
      ...{ corpus: tellingCorpus(), advisories: folderOf(SHELL, late), only: ["advisories"] },
      ...{ scanners: ["baseline-flag-all"], out: tempFolder() },
    };
    const first = await score(options);
    expect(first.results).toEqual([]);
    expect(first.advisories.scanners).toMatchObject([{ measured: 1, found: 1, errors: 1 }]);
    expect(first.advisories.warnings[0]).toContain("Can't download query==2");
    expect(scoreView.page(first)).not.toContain("Pairs told apart");

    writeFileSync(join(registry, "query==2"), ARCHIVES["query==2"]);
    const { advisories: resumed } = await score({ ...options, resume: true });
    expect(resumed.scanners).toMatchObject([{ found: 2, fixes_recognised: 0, errors: 0 }]);
    const shard = await score({ ...options, out: tempFolder(), shard: { index: 1, count: 2 } });
    expect(shard.advisories.results).toHaveLength(1);
  });

  test("verification tells right labels from wrong ones, and from errors", async () => {
    const at = (place) => ({ ...SHELL, places: [{ ...SHELL.places[0], ...place }] });
    const unknown = "0".repeat(64);
    const cases = [
      [SHELL, "proved", "differ at 1 labelled place"],
      [at({ vulnerable: [1, 2] }), "wrong", "are in the fixed version too"],
      [at({ fixed: [2, 2] }), "wrong", "are in the vulnerable version too"],
      [at({ fixed: [3, 30] }), "wrong", "past its end"],
      [at({ file: "dist/none.js" }), "wrong", "no source file"],
      [{ ...SHELL, fixed: { version: "1.0.1", sha256: unknown } }, "wrong", `not ${unknown}`],
      [{ ...SHELL, fixed: { version: "9", sha256: "1".repeat(64) } }, "error", "Can't download"],
    ];
    const folder = folderOf(...cases.map(([one]) => one));
    expect(await verifyAdvisories(folder, {})).toMatchObject(
      cases.map(([, verdict, words]) => ({ verdict, details: expect.stringContaining(words) })),
    );
    expect(readdirSync(join(cache, "advisories")).join()).not.toContain(unknown);
    expect((await assay(["corpus", "verify", "--advisories", folder], { env })).code).toBe(1);
  });
});
