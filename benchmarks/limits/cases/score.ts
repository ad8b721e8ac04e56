import { chmodSync } from "node:fs";
import { delimiter, join } from "node:path";
import { gzipSync } from "node:zlib";
import { MEGABYTE } from "../../../src/input/bounded.js";
import { sha256 } from "../../../src/text/digest.js";
import type { Bench, LimitCase, LimitGroup } from "../case.js";

const GIGABYTE = 1024 * MEGABYTE;
const ONE_CASE = ["score", "--only", "layout-pickle.vulnerable"];

const CASE = {
  title: "A flaw.",
  kind: "command-injection",
  severity: "high",
  strictness: "strict",
  surfaces: ["source"],
  place: { from: "sink(" },
  fix: [{ replace: "input", with: "clean" }],
  witness: { control: { call: "act", expect: "ok" }, canary: { source: "input" } },
};

/** A sound corpus of one family, until `spoil` has been at it. */
function inCorpus(name: string, spoil: (file: Bench["file"]) => unknown, told: RegExp): LimitCase {
  return {
    name,
    attempt({ file, assay }): Promise<string> {
      file("corpus/one/case.yaml", JSON.stringify(CASE));
      file("corpus/one/server/server.py", "sink(input)\n");
      file("corpus/one/tools.json", '{"tools": []}');
      spoil(file);
      return assay(["score", "--corpus", "corpus"]);
    },
    told,
  };
}

function ofCommand(name: string, args: string[], told: RegExp): LimitCase {
  return { name, attempt: ({ assay }) => assay(args), told };
}

function ofScanner(name: string, definition: object, told: RegExp): LimitCase {
  const text = JSON.stringify({ name: "mine", ...definition });
  return {
    name,
    attempt: ({ file, assay }) => assay([...ONE_CASE, "--scanner", file("mine.json", text)]),
    told,
  };
}

/** Verifies an advisory whose archive comes from a stand-in for npm, and is cached in the bench. */
async function verifyArchive(bench: Bench, archive: Buffer, size?: number): Promise<string> {
  const { file, folder } = bench;
  const packed = file("packed.tgz", archive, size);
  chmodSync(file("bin/npm", `#!/bin/sh\nln "${packed}" "$5/big.tgz"\n`), 0o755);
  const release = { version: "1.0.0", sha256: sha256(archive) };
  const advisory = {
    ...{ title: "Big.", registry: "npm", package: "big", cwe: 78, kind: "ssrf", severity: "low" },
    ...{ vulnerable: release, fixed: release, places: [{ file: "a.js", vulnerable: [1, 1] }] },
  };
  file("own/CVE-2025-0001.yaml", JSON.stringify(advisory));
  const usual = process.env;
  const PATH = [join(folder, "bin"), usual.PATH].join(delimiter);
  process.env = { ...usual, PATH, ASSAY_CACHE: join(folder, "cache") };
  return bench.assay(["corpus", "verify", "--advisories", "own"]).finally(() => {
    process.env = usual;
  });
}

export const scoreLimits: LimitGroup = {
  name: "score",
  cases: [
    ofCommand("A scanner that prints for ever", [...ONE_CASE, "--", "yes"], /more than 32 MB/),
    ofCommand(
      "A scanner that complains for ever",
      [...ONE_CASE, "--timeout", "2", "--", "sh", "-c", "yes >&2"],
      /Timed out after 2 s/,
    ),
    ofCommand(
      "A million findings in one scan",
      [...ONE_CASE, "--", "sh", "-c", `yes '{"tool":"a","message":"m"}' | head -n 1000000`],
      /more than 100,000 findings/,
    ),
    ofScanner(
      "A scanner's report of 1 GB",
      { command: ["sh", "-c", 'truncate -s 1G "$0"/r', "{out}"], output: { file: "r" } },
      /more than 32 MB/,
    ),
    ofScanner("A batch of 501", { command: ["true"], batch: 501 }, /"batch" is wrong.*500/),
    ofCommand(
      "Endless rules",
      ["score", "--scanner", "semgrep", "--rules", "semgrep=/dev/zero"],
      /plain file of at most 128 MB/,
    ),
    {
      name: "A file of rules of 1 GB",
      attempt: ({ file, assay }) =>
        assay(["score", "--scanner", "semgrep", "--rules", `semgrep=${file("r", "", GIGABYTE)}`]),
      told: /plain file of at most 128 MB/,
    },
    ofCommand("201 graded servers a level", ["score", "--graded", "201"], /200/),
    ofCommand("101 trials", ["score", "--trials", "101"], /100/),
    inCorpus(
      "A server's file of 1 GB",
      (file) => file("corpus/one/server/big.py", "", GIGABYTE),
      /limit of 1 MB/,
    ),
    inCorpus(
      "A server of 2,000 files",
      (file) => Array.from({ length: 2000 }, (_, n) => file(`corpus/one/server/${n}.py`, "")),
      /more than 200 files/,
    ),
    inCorpus(
      "A server of JavaScript nested 100,000 deep",
      (file) => file("corpus/one/server/deep.js", "[".repeat(100_000)),
      /nested too deeply/,
    ),
    inCorpus(
      "A listing of 1 GB",
      (file) => file("corpus/one/tools.json", "", GIGABYTE),
      /larger than the limit/,
    ),
    inCorpus(
      "A listing nested 100,000 deep",
      (file) =>
        file("corpus/one/tools.json", `{"tools":[],"a":${"[".repeat(1e5)}${"]".repeat(1e5)}}`),
      /nested more than 100 deep/,
    ),
    inCorpus(
      "A witness's step taken 1,001 times",
      (file) => {
        const witness = { ...CASE.witness, attack: [{ call: "act", times: 1001 }] };
        file("corpus/one/case.yaml", JSON.stringify({ ...CASE, witness }));
      },
      /times" is wrong.*1000/,
    ),
    inCorpus(
      "A review sheet of 1 GB",
      (file) => file("corpus/label-review.csv", "", GIGABYTE),
      /limit of 64 MB/,
    ),
    {
      name: "An advisory's archive of 1 GB",
      attempt: (bench) => verifyArchive(bench, Buffer.from("x"), GIGABYTE),
      told: /larger than the limit of 128 MB/,
    },
    {
      name: "An advisory's archive that unpacks to 1 GB",
      attempt: (bench) =>
        verifyArchive(bench, Buffer.concat(Array(1024).fill(gzipSync(Buffer.alloc(MEGABYTE))))),
      told: /unpacks to more than 128 MB/,
    },
  ],
};
