// What `assay score` adds to real scanners' own time, and what it reuses. The first run installs them.
import { randomUUID } from "node:crypto";
import { cpSync, mkdtempSync, readFileSync, writeFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import { join } from "node:path";
import { parse, stringify } from "yaml";
import { packagePath } from "../../../src/package/paths.js";
import { runProcess } from "../../../src/process/run-process.js";
import type { ScoreRecord } from "../../../src/record/score.js";
import { DEFAULT_SEED } from "../../../src/run/options.js";
import { blind } from "../../../src/score/blind/subject.js";
import { BUNDLED_CORPUS, loadCorpus } from "../../../src/score/corpus/load.js";
import { composeGraded, SERVERS_A_LEVEL } from "../../../src/score/graded/compose.js";
import type { Subject } from "../../../src/score/scanner.js";
import type { Adapter } from "../../../src/score/scanners/adapter.js";
import { agentAudit } from "../../../src/score/scanners/adapters/agent-audit.js";
import { agentSecurityScanner } from "../../../src/score/scanners/adapters/agent-security-scanner.js";
import { bandit } from "../../../src/score/scanners/adapters/bandit.js";
import { type Figure, interleave, median, type Part, ratioOf, rounded, timed } from "../part.js";
import { bareTime } from "./bare.js";

const MOST_ADDED = 0.05;
const CONCURRENCY = Math.min(availableParallelism(), 8);
const ONE_PAIR = "layout-pickle";

interface Contest {
  adapter: Adapter;
  /** One OWASP category. By default, every case and graded server. */
  category?: string;
  rounds: number;
}

const CONTESTS: Contest[] = [
  { adapter: bandit, rounds: 3 },
  { adapter: agentAudit, rounds: 3 },
  { adapter: agentSecurityScanner, category: "ASI05", rounds: 2 },
];

export const score: Part = {
  name: "score",
  async *measure(folder): AsyncIterable<Figure> {
    for (const contest of CONTESTS) yield await overhead(contest, folder);
    yield* reuse(folder);
  },
};

async function overhead({ adapter, category, rounds }: Contest, folder: string): Promise<Figure> {
  const subjects = await subjectsIn(category);
  const flags = ["--scanner", adapter.name, "--no-reuse"];
  // This installs it if need be, and warms the disk's cache for both sides.
  await scored([...flags, "--only", ONE_PAIR], folder);
  const samples = await interleave(rounds, {
    assay: async () => {
      const run = await scored([...flags, ...(category ? ["--only", category] : [])], folder);
      if (run.scans !== subjects.length) throw new Error("The two sides scan other servers.");
      return run.ms;
    },
    bare: () => bareTime(adapter, subjects, { folder, concurrency: CONCURRENCY }),
  });
  const [ours, theirs] = [median(samples.assay) / 1000, median(samples.bare) / 1000];
  return {
    what: `The whole command against ${adapter.name} run bare, on ${subjects.length} servers`,
    measured: ratioOf(ours, theirs, "s"),
    target: { text: `under ${1 + MOST_ADDED}`, isMet: ours < theirs * (1 + MOST_ADDED) },
  };
}

async function* reuse(folder: string): AsyncIterable<Figure> {
  const flags = ["--scanner", bandit.name];
  await scored(flags, folder);
  yield scansMade("A second run with bandit", await scored(flags, folder), 0);

  const corpus = join(folder, "corpus");
  cpSync(BUNDLED_CORPUS, corpus, { recursive: true });
  const file = join(corpus, ONE_PAIR, "case.yaml");
  const described = parse(readFileSync(file, "utf8"));
  described.fix.push({ replace: 'FastMCP("', with: `FastMCP("${randomUUID()}` });
  writeFileSync(file, stringify(described));
  const changed = await scored([...flags, "--corpus", corpus], folder);
  yield scansMade("The same on a copy of the corpus with one case changed", changed, 1);
}

interface Scored {
  ms: number;
  scans: number;
  reused: number;
}

function scansMade(what: string, { ms, scans, reused }: Scored, wanted: number): Figure {
  return {
    what,
    measured: `${scans - reused} of ${scans} scanned anew, in ${rounded(ms / 1000)} s`,
    target: { text: `exactly ${wanted}`, isMet: scans - reused === wanted },
  };
}

/** The built command, from its start to its exit. */
async function scored(flags: readonly string[], folder: string): Promise<Scored> {
  const out = mkdtempSync(join(folder, "run-"));
  const command = [process.execPath, packagePath("dist/src/cli/main.js"), "score", ...flags];
  const ms = await timed(async () => {
    const run = await runProcess([...command, "--concurrency", `${CONCURRENCY}`, "--out", out]);
    if (run.code !== 0) throw new Error(`assay score ${run.description}: ${run.stderr}`);
  });
  const record: ScoreRecord = JSON.parse(readFileSync(join(out, "run.json"), "utf8"));
  const results = [...record.results, ...(record.graded?.results ?? [])];
  return { ms, scans: results.length, reused: results.filter((one) => one.reused_from).length };
}

async function subjectsIn(category: string | undefined): Promise<Subject[]> {
  const corpus = await loadCorpus();
  const cases = corpus.cases.filter(({ labels }) => labels.asi === (category ?? labels.asi));
  const graded = category ? [] : composeGraded(corpus, DEFAULT_SEED, SERVERS_A_LEVEL);
  return [
    ...cases.map((one) => blind(one, corpus.folder)),
    ...graded.map(({ subject }) => subject),
  ];
}
