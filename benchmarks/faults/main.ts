// npm run check:faults [-- --seed N --kills N KIND...]: breaks runs, and checks what --resume makes
// of them. It needs Linux, with user namespaces for the full disk.
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { RUN_KINDS, type RunKind } from "../../src/record/header.js";
import { groupBy } from "../../src/stats/descriptive.js";
import { type Random, seededRandom } from "../../src/stats/random.js";
import { FILLED_AT, fullDiskTrial } from "./full-disk.js";
import { killTrial } from "./kills.js";
import { intruderTrial, raceTrial } from "./rivals.js";
import { type Subject, subjectOf, type Trial } from "./subject.js";
import { TEARS, tearTrial } from "./tears.js";

const { values, positionals } = parseArgs({
  options: { seed: { type: "string", default: "1" }, kills: { type: "string", default: "50" } },
  allowPositionals: true,
});
const kinds = RUN_KINDS.filter((kind) => positionals.length === 0 || positionals.includes(kind));
if (kinds.length < positionals.length) throw new Error(`The kinds are ${RUN_KINDS.join(", ")}.`);

/** A kill can fall between a process's start and the reaper's hearing of it. */
const TOLERATED_SURVIVORS = 0.05;

const twice = <T>(items: readonly T[]): T[] => [...items, ...items];
const INTRUDERS = [[], ["--overwrite", "--only", "nothing"], ["--resume", "--seed", "2"]];

function faultsFor(subject: Subject): Record<string, ((random: Random) => Promise<Trial>)[]> {
  return {
    SIGKILL: Array.from({ length: Number(values.kills) }, () => (r) => killTrial(subject, r)),
    "torn line": twice(Object.keys(TEARS)).map((name) => (r) => tearTrial(subject, name, r)),
    "full disk": twice(FILLED_AT).map((file) => (r) => fullDiskTrial(subject, file, r)),
    rival: [
      ...twice([false, true]).map((resume) => () => raceTrial(subject, resume)),
      ...INTRUDERS.map((flags) => () => intruderTrial(subject, flags)),
    ],
  };
}

const parent = mkdtempSync(join(tmpdir(), "assay-faults-"));
const all: Trial[] = [];

async function breakRuns(kind: RunKind): Promise<void> {
  const subject = await subjectOf(kind, parent);
  for (const [fault, plays] of Object.entries(faultsFor(subject))) {
    const trials: Trial[] = [];
    for (const [n, play] of plays.entries()) {
      const trial = await play(seededRandom(Number(values.seed), kind, fault, n));
      for (const problem of trial.problems)
        console.log(`FAILED ${trial.label}: ${problem} (${trial.out})`);
      if (trial.survivor) console.log(`Outlived a kill: ${trial.survivor}`);
      trials.push(trial);
    }
    const sound = trials.filter(({ problems }) => problems.length === 0).length;
    const where = [...groupBy(trials, ({ label }) => label)].map(
      ([k, some]) => `${some.length} ${k}`,
    );
    console.log(`${kind}, ${fault}: ${sound} of ${trials.length} sound (${where.join(", ")})`);
    all.push(...trials);
  }
}

await Promise.all(kinds.map(breakRuns));
const failed = all.filter(({ problems }) => problems.length > 0).length;
console.log(`${all.length - failed} of ${all.length} sound, in ${Math.round(process.uptime())} s.`);
const kills = kinds.length * Number(values.kills);
const outlived = all.filter(({ survivor }) => survivor).length;
console.log(`${outlived} of ${kills} kills left a process or a scratch folder.`);
if (failed === 0) rmSync(parent, { recursive: true });
process.exitCode = failed === 0 && outlived <= kills * TOLERATED_SURVIVORS ? 0 : 1;
