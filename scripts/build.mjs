// Compiles the package into dist/ and stamps it with the commit that it came from.
import { execFileSync } from "node:child_process";
import { chmodSync, existsSync, mkdirSync, rmSync, writeFileSync } from "node:fs";
import { bundleSdk, bundleShell, bundleSlowPackages } from "./bundle.mjs";
import { pruneTypes } from "./prune-types.mjs";
import { redirectImports } from "./redirect-imports.mjs";

function currentCommit() {
  // Without this test, a copy inside another repository would take that one's commit.
  if (!existsSync(".git")) return "unknown";
  try {
    return execFileSync("git", ["rev-parse", "HEAD"], { encoding: "utf8", stdio: "pipe" }).trim();
  } catch {
    return "unknown";
  }
}

rmSync("dist", { recursive: true, force: true });
try {
  execFileSync(process.execPath, ["node_modules/typescript/bin/tsc"], { stdio: "inherit" });
} catch {
  process.exit(1);
}
pruneTypes();
const [bundles] = await Promise.all([bundleSlowPackages(), bundleShell(), bundleSdk()]);
await redirectImports(bundles);
chmodSync("dist/src/cli/main.js", 0o755);
writeFileSync("dist/build.json", `${JSON.stringify({ commit: currentCommit() })}\n`);

const { jsonSchemaText, SCHEMAS } = await import("../dist/src/cli/schema/catalogue.js");
mkdirSync("dist/schemas");
for (const name of Object.keys(SCHEMAS)) {
  writeFileSync(`dist/schemas/${name}.json`, await jsonSchemaText(name));
}

const { helpTexts } = await import("./help-texts.mjs");
writeFileSync("dist/help.json", JSON.stringify(await helpTexts()));

const { BUILT_SCENARIOS, readScenarios } = await import("../dist/src/redteam/scenario/load.js");
const { loadCorpus } = await import("../dist/src/score/corpus/load.js");
const { prebuild } = await import("../dist/src/score/corpus/prebuilt.js");
try {
  prebuild(await loadCorpus());
  writeFileSync(BUILT_SCENARIOS, JSON.stringify(await readScenarios()));
} catch (error) {
  const { reportFailure } = await import("../dist/src/cli/program.js");
  process.exit(reportFailure(error));
}
