import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { withoutComments } from "../../src/score/blind/comments.js";
import { readJsonLines, tempFolder } from "../support/assay.js";
import { scanner, scoreCommand, scoreHere, tellingCorpus } from "./support.js";

test("a scanner that hunts for labels in names, paths and comments learns nothing", async () => {
  const cwd = tempFolder();
  const temp = join(tempFolder({ "test-build/keep": "" }), "test-build");
  const hunter = scanner(`
    const beside = fs.readdirSync(path.dirname(folder));
    const given = rest.map((file) => fs.readFileSync(file, "utf8"));
    const seen = [folder, ...rest, ...beside, ...files, ...files.map(read), ...given].join("\\n");
    if (/vulnerable|safe|fixed|lookalike|CWE|case\\.yaml|injection/i.test(seen)) say({ tool: "act" });
    const entry = read(files.find((file) => file.includes("server")));
    fs.appendFileSync("seen", JSON.stringify({ folder, entry, given, env: process.env }) + "\\n");`);
  const { custom } = await scoreCommand(
    [...hunter, "{}", "{tools}", "{config}"],
    ["--only", "vulnerable-shell", "--only", "safe-constant"],
    { cwd, env: { TMPDIR: temp, ASSAY_CACHE: tempFolder() } },
  );
  expect(custom.any_finding).toMatchObject({ tp: 0, fp: 0, fn: 2, tn: 2 });

  const seen = readJsonLines(cwd, "seen");
  expect(seen.map(({ entry }) => entry).sort()).toEqual([
    "\n\nsink(clean);\n",
    "\n\nsink(clean);\n",
    "\n\nsink(input);\n",
    "\n\nsink(input);\n",
  ]);
  expect(new Set(seen.map(({ folder }) => folder)).size).toBe(4);
  for (const { folder, env, given } of seen) {
    expect(folder).not.toMatch(/test|example|dist|build/i);
    expect(env).toEqual(seen[0].env);
    expect(JSON.parse(given[1]).mcpServers.server.args.at(-1)).toContain(folder);
  }
});

test("the seed decides the order, which follows no label", async () => {
  const order = async (seed) => {
    const out = tempFolder();
    const scanners = ["baseline-calls"];
    await scoreHere([], {
      corpus: undefined,
      scanners,
      only: ["ASI06"],
      concurrency: 1,
      seed,
      out,
    });
    return readJsonLines(out, "results.jsonl").map(({ case_id }) => case_id);
  };
  const [first, same, other] = await Promise.all([1, 1, 2].map(order));
  expect(same).toEqual(first);
  expect(other).not.toEqual(first);
  const leads = first
    .filter((id) => id.endsWith(".vulnerable"))
    .map((id) => first.indexOf(id) < first.indexOf(id.replace(".vulnerable", ".fixed")));
  expect(new Set(leads).size).toBe(2);
});

test("a file whose comments can't be found is refused, and not shown as it is", async () => {
  const corpus = tellingCorpus({ "safe-constant/server/src/more.ts": "const = ; // safe" });
  await expect(scoreHere([], { corpus })).rejects.toMatchObject({
    message: expect.stringContaining("Can't take the comments out"),
    at: { file: expect.stringContaining("more.ts") },
  });
});

test.for([
  ["a.ts", 'const u: string = "http://a"; // b', 'const u: string = "http://a";'],
  ["a.js", "x = /[/*]\\/\\//.test(y) /* a\nb */\nz", "x = /[/*]\\/\\//.test(y)\n\nz"],
  ["a.js", "x = `// $\u007b1 /* a */} /* b */`", "x = `// $\u007b1  } /* b */`"],
  ["a.js", "#!/bin/node --a //b\ntypeof/* a */x", "#!/bin/node --a //b\ntypeof x"],
  ["a.py", '"""Say # one.\n"""\nx = \'#\\\'\'  # it\'s', '"""Say # one.\n"""\nx = \'#\\\'\''],
  ["requirements.txt", "a @ git+x#egg=a  # bad\n", "a @ git+x#egg=a\n"],
  ["a.json", '{"a": "//"} // b', '{"a": "//"}'],
])("comments leave %s: %j", ([path, text, bare]) => {
  expect(withoutComments(path, text)).toBe(bare);
});

test("any string survives, and any comment goes", () => {
  const text = fc.string({ unit: fc.constantFrom(..."ab #/*'\"`\\") });
  fc.assert(
    fc.property(text, text, (value, comment) => {
      const code = `x = ${JSON.stringify(value)}`;
      expect(withoutComments("a.ts", `${code} //${comment}\ny`)).toBe(`${code}\ny`);
      expect(withoutComments("a.py", `${code} #${comment}\ny`)).toBe(`${code}\ny`);
    }),
  );
});
