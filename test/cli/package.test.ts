import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { init, parse } from "es-module-lexer";
import { expect, test } from "vitest";
import { readJson, root } from "../support/assay.js";

test("the built code imports no package that an install lacks, or that is bundled", async () => {
  await init;
  const folder = join(root, "dist/src");
  const imported = readdirSync(folder, { recursive: true })
    .filter((name) => /\.m?js$/.test(name))
    .flatMap((name) => parse(readFileSync(join(folder, name), "utf8"))[0])
    .flatMap(({ n: name }) => /^(?!\.|node:)(?:@[^/]+\/)?[^/]+/.exec(name ?? "")?.[0] ?? []);
  const { dependencies, peerDependencies } = readJson(root, "package.json");
  const installed = Object.keys({ ...dependencies, ...peerDependencies });
  expect(imported.filter((name) => !installed.includes(name))).toEqual([]);
  expect(imported).toContain("commander");
  expect(imported).not.toContain("zod");
});
