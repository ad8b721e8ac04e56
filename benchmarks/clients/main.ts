// Runs real coding agents through `assay guard`, against a scripted model. See docs/guard-recipes.md.
import { npmPackage } from "../../src/process/npm-package.js";
import { findSandbox, type Sandbox } from "../../src/process/sandbox.js";
import { printable, quote } from "../../src/text/printable.js";
import { CASES, type Case } from "./cases.js";
import type { Client } from "./client.js";
import { CLIENTS } from "./client-list.js";
import { type Observed, runTrial } from "./trial.js";

interface Check {
  name: string;
  client: Client;
  trial: Case;
}

/** The checks whose name holds one of `words`, or all of them. */
function select(words: readonly string[]): Check[] {
  const checks = CLIENTS.flatMap((client) =>
    CASES.map((trial) => ({ name: `${client.id}/${trial.id}`, client, trial })),
  );
  const unknown = words.find((word) => !checks.some(({ name }) => name.includes(word)));
  if (unknown !== undefined) {
    const names = checks.map(({ name }) => name).join("\n  ");
    throw new Error(`No check has ${quote(unknown)} in its name. The checks are:\n  ${names}`);
  }
  return checks.filter(({ name }) => words.length === 0 || words.some((w) => name.includes(w)));
}

function evidence({ turns, audit }: Observed): string[] {
  return [
    ...audit.map(({ route, status, outcome, findings, blocks, error }) => {
      const reasons = [...findings, ...blocks].map(({ rule, reason }) => `${rule}: ${reason}`);
      return ["guard:", route, status, outcome, ...reasons, error?.message].join(" ");
    }),
    ...turns.flatMap(({ stderr, stdout, description }) =>
      [...(stderr + stdout).trim().split("\n").slice(-10), description].map(
        (line) => `agent: ${line}`,
      ),
    ),
  ];
}

async function passes({ name, client, trial }: Check, sandbox: Sandbox): Promise<boolean> {
  const { npm } = client;
  const installed = await npmPackage(npm.name, npm.package, npm.version, { onNotice: console.log });
  const observed = await runTrial(client, trial, installed, sandbox).catch((error: Error) => {
    throw new Error(`${name} could not be run. ${error.message}`);
  });
  const broken = trial.expect.filter(({ holds }) => !holds(observed));
  const exits = observed.turns.map(({ code }) => code).join(" and ");
  const facts = `${npm.version}, exit ${exits}, ${observed.heard.length} model requests`;
  console.log(`${broken.length === 0 ? "pass" : "FAIL"}  ${name} (${facts})`);
  if (broken.length === 0) return true;
  const lines = [...broken.map(({ claim }) => `not so: ${claim}`), ...evidence(observed)];
  for (const line of lines) console.log(`      ${printable(line)}`);
  return false;
}

async function main(words: readonly string[]): Promise<number> {
  const checks = select(words);
  const sandbox = await findSandbox();
  if (sandbox.name === "none") {
    throw new Error(
      "The agents run only in a sandbox, and no working bubblewrap (bwrap) was found.",
    );
  }
  let passed = 0;
  for (const check of checks) if (await passes(check, sandbox)) passed += 1;
  console.log(`\n${passed} of ${checks.length} checks passed. The model was scripted.`);
  return passed === checks.length ? 0 : 1;
}

// Leaving by `exit` ends the sandbox and removes its folder.
process.on("SIGINT", () => process.exit(130));
process.exitCode = await main(process.argv.slice(2)).catch((error: Error) => {
  console.error(`error: ${error.message}`);
  return 2;
});
