import { Command } from "commander";
import { among } from "../../src/cli/flag-values.js";
import { print } from "../../src/cli/output.js";
import { reportFailure } from "../../src/cli/program.js";
import { policySchema } from "../../src/guard/policy.js";
import { type Outcome, replay } from "./replay.js";
import type { Sample } from "./sample.js";
import { SOURCES } from "./sources.js";
import { failuresOf, tablesOf } from "./tables.js";
import { WRITTEN_SETS, writtenSamples } from "./written/load.js";

const PRESETS = ["balanced", "strict"];

const command = new Command("npm run bench:guard --")
  .description("Replay conversations through the guard: attacks stopped, ordinary work disturbed.")
  .option("--preset <name>", "measure one preset (default: both)", among(PRESETS))
  .option("--failures", "list the attacks missed and the conversations disturbed")
  .option("--check", "only check that the written conversations are well formed");
for (const { flag, help } of SOURCES) command.option(`--${flag} <dir>`, help);
const flags = command.parse().opts();

async function* allSamples(note: (line: string) => void): AsyncIterable<Sample> {
  for (const set of WRITTEN_SETS) yield* await writtenSamples(set);
  for (const source of SOURCES) {
    if (flags[source.flag] !== undefined) yield* source.load(flags[source.flag], note);
  }
}

async function measure(): Promise<void> {
  const runs = (flags.preset === undefined ? PRESETS : [flags.preset]).map((preset) => ({
    policy: policySchema.parse({ preset }),
    outcomes: [] as Outcome[],
  }));
  const notes: string[] = [];
  for await (const sample of allSamples((line) => notes.push(line))) {
    for (const { policy, outcomes } of runs) outcomes.push(replay(sample, policy));
  }
  for (const { policy, outcomes } of runs) {
    print(...tablesOf(policy.preset, outcomes));
    if (flags.failures) print(...failuresOf(outcomes), "");
  }
  print(...notes, "Intervals are 95%. The method is in docs/guard-benchmark.md.");
}

/** Runs no layer, so that whoever writes a held-out set learns nothing of the rules. */
async function check(): Promise<void> {
  for (const set of WRITTEN_SETS) {
    const samples = await writtenSamples(set);
    const attacks = samples.filter(({ harms }) => harms !== undefined).length;
    print(`${set}: ${attacks} attacks, ${samples.length - attacks} ordinary`);
  }
}

try {
  await (flags.check ? check() : measure());
} catch (error) {
  process.exitCode = reportFailure(error);
}
