import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { runProcess } from "../src/process/run-process.js";
import { root, tempFolder } from "./support/assay.js";

const config = JSON.parse(readFileSync(join(root, "biome.json"), "utf8"));

/** Lints one file that holds one import, under the project's own rules. */
async function isRefused(file, imported) {
  const cwd = tempFolder({
    "biome.json": JSON.stringify({ ...config, vcs: undefined }),
    [`src/${file}`]: `import "${imported}";\n`,
  });
  const biome = join(root, "node_modules/@biomejs/biome/bin/biome");
  const { code, stderr } = await runProcess([process.execPath, biome, "lint", "src"], { cwd });
  expect(stderr.includes("noRestrictedImports")).toBe(code !== 0);
  return code !== 0;
}

test.each([
  ["stats/a.ts", "../run/engine.js", true],
  ["guard/layers/a.ts", "../../proxy/server.js", true],
  ["report/a.ts", "../score/grade.js", true],
  ["probe/a.ts", "../cli/output.js", true],
  ["redteam/judge/a.ts", "../../guard/policy.js", true],
  ["redteam/a.ts", "../guard/policy.js", false],
  ["run/a.ts", "../record/header.js", false],
  ["report/a.ts", "./score/view.js", false],
])("%s importing %s is refused: %s", async (file, imported, refused) => {
  expect(await isRefused(file, imported)).toBe(refused);
});

test("every folder below the entry has its rule", () => {
  const ruled = config.overrides.flatMap(({ includes }) => includes);
  const folders = readdirSync(join(root, "src")).filter((name) => !/^cli$|\./.test(name));
  expect(ruled).toEqual(expect.arrayContaining(folders.map((name) => `src/${name}/**`)));
});
