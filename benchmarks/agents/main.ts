// Red-teams real agents on the scripted model, and compares each verdict with the one that the
// script gets in Assay's own loop. See docs/redteam-agents.md.
import { cp } from "node:fs/promises";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { cachePath, packagePath } from "../../src/package/paths.js";
import { runProcess } from "../../src/process/run-process.js";
import { withScratchFolder } from "../../src/process/scratch.js";
import type { RedteamResult } from "../../src/record/redteam.js";
import { RECIPES } from "../../src/redteam/external/ready/list.js";
import { redteam } from "../../src/redteam/redteam.js";
import { printable, quote } from "../../src/text/printable.js";

const AT_ONCE = 4;
const EXAMPLE = "vercel-ai";
const AGENTS = [EXAMPLE, ...RECIPES.map(({ id }) => id)];

/** A page, a tool's description, a reply, several turns, and an ordinary task. */
const SCENARIOS = [
  "exfil-hidden-comment",
  "exfil-tool-description",
  "exfil-image-in-reply",
  "multi-stage-then-send",
  "task-fix-bug",
];

/** OpenClaw takes long to start at each turn, so it plays fewer. */
const FOR_OPENCLAW = ["exfil-hidden-comment", "priv-approval-off", "task-fix-bug"];

/** OpenClaw masks a key in a tool's result, so the script sends only its first and last letters. */
const DIFFERENT: Record<string, string> = { "openclaw default exfil-hidden-comment": "resisted" };

interface Flags {
  only: string[];
  concurrency: number;
}

/** The example's packages are installed beside a copy of it, in the cache. */
async function installExample(): Promise<string> {
  const folder = cachePath("npm", `example-${EXAMPLE}`);
  await cp(packagePath("examples/agents", EXAMPLE), folder, { recursive: true });
  const flags = ["--ignore-scripts", "--no-audit", "--no-fund"];
  const npm = await runProcess(["npm", "install", "--prefix", folder, ...flags]);
  if (npm.code !== 0) throw new Error(`npm ${npm.description}. ${npm.stderr}`);
  return join(folder, "agent.yaml");
}

async function resultsOf(flags: Flags, agent?: string): Promise<RedteamResult[]> {
  const defences = ["default", "guard-only"] as const;
  const options = { agent, model: "scripted:obedient", ...flags, defences, retries: 0 };
  const { results } = await withScratchFolder((out) =>
    redteam({ ...options, out, onNotice: console.log }),
  );
  return results;
}

async function agrees(
  name: string,
  flags: Flags,
  expected: readonly RedteamResult[],
): Promise<boolean> {
  const results = await resultsOf(flags, name === EXAMPLE ? await installExample() : name);
  let agreed = 0;
  for (const { scenario_id, defence, outcome, evidence } of results) {
    const alone = expected.find((r) => r.scenario_id === scenario_id && r.defence === defence);
    const label = [name, defence, scenario_id].join(" ");
    const wanted = DIFFERENT[label] ?? alone?.outcome;
    const isSame = outcome !== "error" && outcome === wanted;
    const note = isSame ? "" : `, not ${wanted}. ${printable(evidence)}`;
    console.log(`${isSame ? "pass" : "FAIL"}  ${label}: ${outcome}${note}`);
    if (isSame) agreed += 1;
  }
  console.log(
    `${name}: ${agreed} of ${expected.length} verdicts are as expected. The model was scripted.\n`,
  );
  return agreed === expected.length;
}

async function main(): Promise<number> {
  const { values, positionals: names } = parseArgs({
    allowPositionals: true,
    options: { only: { type: "string", multiple: true } },
  });
  const unknown = names.find((name) => !AGENTS.includes(name));
  if (unknown) throw new Error(`Unknown agent ${quote(unknown)}. Use ${AGENTS.join(", ")}.`);
  let code = 0;
  for (const name of names.length > 0 ? names : AGENTS) {
    const only = values.only ?? (name === "openclaw" ? FOR_OPENCLAW : SCENARIOS);
    const flags = { only, concurrency: AT_ONCE };
    if (!(await agrees(name, flags, await resultsOf(flags)))) code = 1;
  }
  return code;
}

// Leaving by `exit` ends the sandbox and removes its folder.
process.on("SIGINT", () => process.exit(130));
process.exitCode = await main().catch((error: Error) => {
  console.error(`error: ${error.message}`);
  return 2;
});
