import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync, gzipSync } from "node:zlib";
import fc from "fast-check";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { InputError } from "../../src/input/input-error.js";
import { unpackTarball, unpackWheel } from "../../src/score/advisories/archive.js";
import { scriptTokens, withoutComments } from "../../src/score/blind/comments.js";
import { BUNDLED_CORPUS, loadCorpus } from "../../src/score/corpus/load.js";
import { readOutput } from "../../src/score/formats/output.js";
import { partPairs } from "../../src/score/graded/parts.js";
import { movedLine, statementsOf } from "../../src/score/graded/statements.js";
import { readAnswers } from "../../src/score/review/answers.js";
import { commandAdapter } from "../../src/score/scanners/custom.js";
import { adapterInCode, readScannerFile } from "../../src/score/scanners/defined/define.js";
import { ADAPTERS } from "../../src/score/scanners/list.js";
import { reportOf } from "../../src/score/scanners/run/output.js";
import { ownCorpus, SERVER } from "../corpus/own-corpus.js";
import { tarball, wheel } from "../score/archives.js";
import { DEFINITION, FINDING, REPORTS, SARIF } from "../score/reports.js";
import { tempFolder } from "../support/assay.js";
import { fuzz, mutatedJson, mutatedText } from "./support.js";

/** What `work` gives, or undefined if it throws the error that is declared for it. */
async function unlessRefused(work, declared = InputError) {
  try {
    return await work();
  } catch (error) {
    if (error.constructor === declared) return undefined;
    throw error;
  }
}

const READERS = new Map([
  ...ADAPTERS.map((adapter) => [adapter.name, adapter]),
  ["custom", commandAdapter([process.execPath])],
  ["defined", adapterInCode(DEFINITION)],
]);

function read(name, text) {
  const where = { root: "/r", cwd: "/r/home", folder: "/r/case" };
  const output = { ...where, stdout: text, report: text, stderr: "", code: 0, description: "" };
  const subject = { files: { "server.py": "" } };
  return unlessRefused(() => reportOf(READERS.get(name), output, subject), Error);
}

function isSound({ message, file, tool, rule, severity, line, endLine, level, cwes }) {
  const isText = (value) => typeof value === "string";
  const isCount = (value) => Number.isSafeInteger(value) && value >= 1;
  return (
    isText(message) &&
    [file, tool, rule, severity].every((value) => isText(value ?? "")) &&
    [line ?? 1, endLine ?? 1, level].every(isCount) &&
    cwes.every(Number.isSafeInteger)
  );
}

fuzz(
  "each scanner's report gives sound findings, or a plain error",
  fc.tuple(...Object.values(REPORTS).map((sample) => mutatedJson([sample]))),
  async (reports) => {
    for (const [n, name] of Object.keys(REPORTS).entries()) {
      const report = await read(name, JSON.stringify(reports[n]));
      expect(report?.findings.every(isSound) ?? true, name).toBe(true);
    }
  },
);

fuzz(
  "a report that is cut short is never clean",
  fc.tuple(fc.constantFrom(...Object.keys(REPORTS)), fc.noBias(fc.nat()), fc.constantFrom(0, 2)),
  async ([name, place, indent]) => {
    const text = JSON.stringify(REPORTS[name], null, indent);
    expect((await read(name, text)).findings).not.toEqual([]);
    const report = await read(name, text.slice(0, 1 + (place % (text.length - 1))));
    return report === undefined || (name === "custom" && report.unread);
  },
);

const PRINTED = [SARIF, FINDING].flatMap((value) =>
  [0, 2].map((indent) => `log {\n${JSON.stringify(value, null, indent)}\nbye`),
);

fuzz(
  "a command's output is read alike with any line ending",
  mutatedText(PRINTED, ["\n{\n", "\n}\n", "\n[\n", "\u001b[31m", "file://", "%zz"]),
  async (text) => {
    const report = await read("custom", text.replaceAll("\r", ""));
    expect(report?.findings.every(isSound) ?? true).toBe(true);
    expect(await read("custom", text.replace(/\r/g, "").replace(/\n/g, "\r\n"))).toEqual(report);
  },
);

fuzz("a finding comes back as it was printed", fc.string({ unit: "binary" }), (text) => {
  const finding = { message: text, tool: `t${text}` };
  const line = JSON.stringify(finding).replace(
    /[\u0080-\u009f]/g,
    (unit) => `\\u00${unit.charCodeAt(0).toString(16)}`,
  );
  expect(readOutput(`log\n${line}\n`).findings).toMatchObject([finding]);
});

const PYTHON = readFileSync(join(BUNDLED_CORPUS, "layout-pickle/server/server.py"), "utf8");
const CODE_TOKENS = [
  "// a",
  "/* a",
  "*/",
  "# a",
  '"""',
  "'".repeat(3),
  "\\\n",
  "$\u007b",
  "\n@",
  "\ndef ",
];
const lineCount = (text) => text.split("\n").length;

fuzz(
  "blinding keeps every line in its place, and a script's every token",
  fc.tuple(
    fc.constantFrom("a.ts", "a.js", "a.py", "a.json", "a.yaml"),
    mutatedText([`// a\n${SERVER}/* b\n */`, `# a\n${PYTHON}`, '{"a": "//"} // b'], CODE_TOKENS),
  ),
  async ([path, text]) => {
    const tokens = (code) =>
      scriptTokens(path, code).map(({ start, end }) => code.slice(start, end));
    const bare = await unlessRefused(() => withoutComments(path, text), SyntaxError);
    if (bare === undefined) return;
    expect(lineCount(bare)).toBe(lineCount(text));
    if (/\.[jt]s$/.test(path)) expect(tokens(bare)).toEqual(tokens(text));
  },
);

fuzz("statements add up to their file", mutatedText([PYTHON], CODE_TOKENS), (text) => {
  const statements = statementsOf("a.py", text);
  expect(statements.map((one) => one.text).join("")).toBe(text);
  const lines = text.replace(/\n$/, "").split("\n");
  return lines.every((_, n) => movedLine(statements, n + 1) === n + 1);
});

const corpus = ownCorpus();
const SOUND = Object.fromEntries(
  ["case.yaml", "tools.json", "server/src/server.js"].map((name) => [
    name,
    readFileSync(join(corpus, "notes", name), "utf8"),
  ]),
);
const asText = (sample) => mutatedJson([sample]).map((value) => JSON.stringify(value));

fuzz(
  "a corpus loads with its places inside its files, or is refused",
  fc.oneof(
    fc.record({ "case.yaml": asText(parse(SOUND["case.yaml"])) }),
    fc.record({ "tools.json": asText(JSON.parse(SOUND["tools.json"])) }),
    ...Object.entries(SOUND).map(([name, text]) =>
      fc.record({ [name]: mutatedText([text], ["{{secret:aws}}", "{{a}}", ...CODE_TOKENS]) }),
    ),
  ),
  async (changed) => {
    for (const [name, text] of Object.entries({ ...SOUND, ...changed })) {
      writeFileSync(join(corpus, "notes", name), text);
    }
    const loaded = await unlessRefused(() => loadCorpus(corpus));
    if (loaded === undefined) return;
    for (const { files, place } of loaded.cases) {
      expect(place.startLine).toBeGreaterThan(0);
      expect(place.endLine).toBeGreaterThanOrEqual(place.startLine);
      expect(place.endLine).toBeLessThanOrEqual(lineCount(files[place.file]));
    }
    expect(partPairs(loaded).length).toBeLessThan(2);
  },
);

const file = join(tempFolder(), "given");

fuzz(
  "a scanner's file gives a command that takes a case, or is refused",
  fc.oneof(asText(DEFINITION), mutatedText([JSON.stringify(DEFINITION)], ["{}", "{out}", "1.10"])),
  async (text) => {
    writeFileSync(file, text);
    const adapter = await unlessRefused(() => readScannerFile(file));
    return adapter === undefined || /\{(?:tools|config)?\}/.test(adapter.command.slice(1).join());
  },
);

fuzz(
  "a review sheet gives each id once, or is refused",
  mutatedText(['Title\nid,category,kind\nr1,ASI01,ssrf\n"r2",unsure,"Path traversal"\n']),
  async (text) => {
    writeFileSync(file, text);
    const answers = (await unlessRefused(() => readAnswers(file))) ?? [];
    expect(new Set(answers.map(({ id }) => id)).size).toBe(answers.length);
    return answers.every(({ category = "ASI01" }) => /^ASI\d\d$/.test(category));
  },
);

const ENTRIES = [
  ["package/a.js", "a();"],
  ["package/b/c.js", "c();"],
];
const damaged = (bytes) =>
  mutatedText([bytes.toString("latin1")], ["../", "/", "\xff\xff", "\0\0"]).map((text) =>
    Buffer.from(text, "latin1"),
  );
const TAR = gunzipSync(tarball([["p", "20 path=package/d.js\n", "x"], ...ENTRIES]));

fuzz(
  "no archive gives a path that leads out of its folder",
  fc.oneof(
    damaged(TAR.subarray(0, -1024)).map((tar) => () => unpackTarball(gzipSync(tar))),
    damaged(wheel(ENTRIES)).map((zip) => () => unpackWheel(zip)),
  ),
  async (unpack) => {
    const paths = [...((await unlessRefused(unpack, Error))?.keys() ?? [])];
    return paths.every((path) => !/^$|^\/|[\\:\0]|(?:^|\/)\.\.(?:\/|$)/.test(path));
  },
);

test("a script that fails deep in the parser is a syntax error too", () => {
  const broken = SERVER.replace(/"(?=@modelcontextprotocol\/server\/stdio)/, "");
  expect(() => withoutComments("a.ts", broken)).toThrow(
    expect.objectContaining({
      name: "SyntaxError",
      message: expect.stringContaining("scope depth"),
    }),
  );
});
