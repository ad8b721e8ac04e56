import { availableParallelism } from "node:os";
import { basename, resolve } from "node:path";
import { findSandbox } from "../process/sandbox.js";
import {
  type ScannerFacts,
  type ScoreRecord,
  type ScoreResult,
  scoreResultSchema,
} from "../record/score.js";
import { runPlan } from "../run/engine.js";
import { DEFAULT_SEED, type RunOptions } from "../run/options.js";
import { credentialsIn } from "../secrets/credentials.js";
import { seededRandom } from "../stats/random.js";
import { blind } from "./blind/subject.js";
import type { Corpus } from "./corpus/case.js";
import { loadCorpus } from "./corpus/load.js";
import { scanItem } from "./item.js";
import type { Scan, Scanner, Setting } from "./scanner.js";
import { BASELINES } from "./scanners/baselines.js";
import { customScanner } from "./scanners/custom.js";
import { scannersNamed } from "./scanners/list.js";
import { recordedCase, summariseScanners, warningsOn } from "./summary.js";

const SCAN_TIMEOUT_S = 120;
const INSTALL_TIMEOUT_S = 1800;

export interface ScoreOptions extends RunOptions {
  /** Scanners by name. With none, and no `command`, the built-in baselines run. */
  scanners?: readonly string[];
  /** A scanner given as a command, which is named `custom`. */
  command?: readonly string[];
  /** A corpus's folder. By default, the bundled one. */
  corpus?: string;
  /** How many times each scanner sees each case. The majority decides. */
  trials?: number;
}

/** Runs scanners over a blinded corpus and grades them: `score({ out, scanners: ["bandit"] })`. */
export async function score(options: ScoreOptions): Promise<ScoreRecord> {
  const { trials = 1, seed = DEFAULT_SEED, signal, onNotice } = options;
  const scanners = chosenScanners(options);
  const corpus = await loadCorpus(options.corpus);
  const facts = await Promise.all(scanners.map(factsOf));
  const credentials = credentialsIn({ command: options.command });
  const setting = { hidden: [corpus.folder, resolve(options.out)], signal, onNotice };
  const cases = corpus.cases.map((labelled) => ({
    labelled,
    subject: blind(labelled, corpus.folder),
  }));
  const items = scanners.flatMap((scanner) => {
    const shared = { scanner: scanner.name, prepared: once(scanner, setting), trials, credentials };
    const order = seededRandom(seed, "order", scanner.name).shuffled(cases);
    return order.map((one) => scanItem({ ...shared, ...one }));
  });

  const record = await runPlan(
    {
      settings: {
        scanners: scanners.map(({ name, version }) => `${name} ${version}`),
        command: options.command?.length ? options.command : undefined,
        corpus: corpus.digest,
        trials,
      },
      items,
      credentials,
      resultSchema: scoreResultSchema,
      isError: ({ outcome }) => outcome === "error",
      summarise: (results) => ({
        kind: "score" as const,
        suite: "scanners",
        protocol_version: corpus.version,
        ...summarise(results, facts, corpus, { seed, trials }),
      }),
      startupS: INSTALL_TIMEOUT_S,
      defaults: { concurrency: Math.min(availableParallelism(), 8), timeoutS: SCAN_TIMEOUT_S },
    },
    options,
  );
  for (const warning of record.summary.warnings) onNotice?.(`warning: ${warning}`);
  return record;
}

function chosenScanners({ scanners = [], command = [] }: ScoreOptions): Scanner[] {
  const chosen = scannersNamed(scanners);
  if (command.length > 0) chosen.unshift(customScanner(command));
  return chosen.length > 0 ? chosen : BASELINES;
}

async function factsOf({ prepare: _, ...facts }: Scanner): Promise<ScannerFacts> {
  const sandbox = facts.origin === "third-party" ? (await findSandbox()).name : "none";
  return { ...facts, claims: facts.claims && { ...facts.claims }, sandbox };
}

/** A scanner is installed when its first case comes up. If that fails, each case is an error. */
function once(scanner: Scanner, setting: Setting): () => Promise<Scan> {
  let prepared: Promise<Scan> | undefined;
  return () => {
    prepared ??= scanner.prepare(setting);
    return prepared;
  };
}

function summarise(
  finished: readonly ScoreResult[],
  facts: readonly ScannerFacts[],
  corpus: Corpus,
  { seed, trials }: { seed: number; trials: number },
): Pick<ScoreRecord, "target" | "summary" | "results"> {
  const graded = corpus.cases.flatMap((labelled) =>
    finished
      .filter(({ case_id }) => case_id === labelled.id)
      .map((result) => ({ result, labelled })),
  );
  const results = graded.map(({ result }) => result);
  const scanners = summariseScanners(facts, graded, seed);
  const cases = [...new Set(graded.map(({ labelled }) => labelled))].map(recordedCase);
  return {
    target: { corpus: basename(corpus.folder), digest: corpus.digest, cases },
    summary: { trials, scanners, warnings: scanners.flatMap((one) => warningsOn(one, results)) },
    results,
  };
}
