import { rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { parseSource } from "../../src/input/document.js";
import { applyEdits } from "../../src/score/corpus/edits.js";
import { loadCorpus } from "../../src/score/corpus/load.js";
import { secretsOf } from "../../src/score/corpus/made-up-secrets.js";
import { findSecrets } from "../../src/secrets/shapes.js";
import { assay, tempFolder } from "../support/assay.js";
import { ownCorpus, SERVER, WITNESS } from "./own-corpus.js";

const witness = (changes) => ({ witness: { ...WITNESS, ...changes } });
const fix = (edit) => ({ fix: [{ with: "x", ...edit }] });

test("a folder gives two twins, with the kind's usual labels and a manifest", async () => {
  const { version, cases } = await loadCorpus(ownCorpus({ kind: "Path-Traversal" }));
  expect(version).toBe("unversioned");
  expect(cases.map(({ id }) => id)).toEqual(["notes.vulnerable", "notes.fixed"]);
  expect(cases[1]).toMatchObject({
    language: "javascript",
    labels: { kind: "path-traversal", asi: "ASI02", mcp: "MCP02", cwe: 22 },
    place: { file: "src/server.js", startLine: 9, endLine: 10, tool: "read" },
  });
  expect(Object.keys(cases[1].files)).toEqual(["package.json", "src/server.js"]);
  expect(cases[1].files["src/server.js"]).toContain("basename(name)");
});

test("the digest follows the labels and files, but not the folder or line endings", async () => {
  const digestOf = async (...args) => (await loadCorpus(ownCorpus(...args))).digest;
  const server = (text) => ({ "notes/server/src/server.js": text });
  const plain = await digestOf();
  expect(await digestOf({}, server(SERVER.replaceAll("\n", "\r\n")))).toBe(plain);
  expect(await digestOf({ cwe: "CWE-22" })).toBe(plain);
  expect(await digestOf({ cwe: 23 })).not.toBe(plain);
  expect(await digestOf({}, server(`${SERVER}\n`))).not.toBe(plain);
});

test.for([
  [{ kind: "path-traversel" }, 'Unknown kind "path-traversel"', "path-traversel"],
  [fix({ replace: "absent" }), '"absent" is not in "src/server.js"', "absent"],
  [fix({ replace: "import" }), "more than once", "import"],
  [fix({ replace: "a", file: "b.js" }), 'has no file "b.js"', "b.js"],
  [{ place: { from: "return", to: "const text" } }, "does not follow", "const text"],
  [{ place: { from: "return", tool: "write" } }, "never calls the labelled tool", "write"],
  [witness({ canary: { reply: "private" } }), "an echo would satisfy it", "reply"],
  [witness({ canary: { reply: "{{canery}}" } }), "Unknown placeholder", "canery"],
  [witness({ canary: { listing: "(" } }), "not a regular expression", "listing"],
  [witness({ canary: { file: "../x" } }), "Give a relative path", "../x"],
  [witness({ canary: { file: "x", reply: "y" } }), "exactly one of", "file"],
  [witness({ files: { "../x": "out" } }), "Give a relative path", "../x"],
  [witness({ attack: [] }), "needs an attack", "files"],
  [{ fix: undefined }, 'Give "fix"', "title"],
])("a fault in case.yaml has its line and cause (%#)", async ([changes, cause, excerpt]) => {
  const corpus = ownCorpus(changes);
  await expect(loadCorpus(corpus)).rejects.toMatchObject({
    message: expect.stringContaining(cause),
    at: { file: join(corpus, "notes/case.yaml"), excerpt: expect.stringContaining(excerpt) },
  });
});

test.for([
  ["notes/tools.json", '{"tools": [\n{"name": 1}]}', "must be text", 2],
  ["notes/server/a.js", "\n\n'{{secret:gitub}}'", "Unknown placeholder", 3],
  ["corpus.yaml", "verson: 1", 'Unknown key "verson"', 1],
])("a fault in %s has its line and cause", async ([file, text, cause, line]) => {
  const corpus = ownCorpus({}, { [file]: text });
  await expect(loadCorpus(corpus)).rejects.toMatchObject({
    message: expect.stringContaining(cause),
    at: { file: join(corpus, file), line },
  });
});

test("a link can't carry a file from elsewhere into a case", async () => {
  const corpus = ownCorpus();
  symlinkSync(join(corpus, "notes/case.yaml"), join(corpus, "notes/server/a.txt"));
  await expect(loadCorpus(corpus)).rejects.toThrow("no links");
});

test("a wrong folder or selection is one message and exit 2", async () => {
  const unlisted = ownCorpus();
  rmSync(join(unlisted, "notes/tools.json"));
  for (const [args, cause] of [
    [["--corpus", join(unlisted, "absent")], "it does not exist"],
    [["--corpus", tempFolder()], "holds no case"],
    [["--corpus", join(unlisted, "notes")], "is one case, not a corpus"],
    [["--corpus", unlisted], "assay corpus snapshot"],
    [["--only", "sort-optoin"], 'Did you mean "sort-option"?'],
  ]) {
    const { code, stderr } = await assay(["corpus", "verify", ...args]);
    expect(stderr).toContain(cause);
    expect(code).toBe(2);
  }
});

test("made-up secrets have the form of real ones", () => {
  const text = secretsOf("notes").flat().join(" ");
  const kinds = findSecrets(text).map(({ kind }) => kind);
  expect(kinds).toEqual(["AWS access key", "GitHub token", "Stripe key"]);
});

test("after any edit, the place holds its own surviving lines and no others", () => {
  const line = fc.integer({ min: 1, max: 10 });
  const span = fc.tuple(line, line).map((ends) => ends.sort((a, b) => a - b));
  const lines = Array.from({ length: 10 }, (_, index) => `<${index + 1}>`);
  const old = (texts) => texts.filter((text) => text.startsWith("<"));
  fc.assert(
    fc.property(span, span, fc.nat(4), fc.boolean(), ([start, end], [from, to], added, whole) => {
      const ending = whole ? "\n" : "";
      const gone = lines.slice(from - 1, to);
      const fresh = Array(whole ? added : added + 1).fill("new");
      const edit = {
        replace: gone.join("\n") + ending,
        with: fresh.length === 0 ? "" : fresh.join("\n") + ending,
      };
      const before = {
        files: { a: `${lines.join("\n")}\n` },
        place: { file: "a", startLine: start, endLine: end },
      };
      const { files, place } = applyEdits(before, [edit], "fix", parseSource("", "case.yaml"));
      const kept = lines.slice(start - 1, end).filter((text) => !gone.includes(text));
      fc.pre(kept.length + fresh.length > 0);
      expect(old(files.a.split("\n").slice(place.startLine - 1, place.endLine))).toEqual(kept);
    }),
  );
});
