import { open } from "node:fs/promises";
import { join } from "node:path";
import { probe } from "../../../src/probe/probe.js";
import { startReferenceServer } from "../../../src/probe/reference.js";
import type { RunKind } from "../../../src/record/header.js";
import { RUN_FILES } from "../../../src/record/run-files.js";
import { redteam } from "../../../src/redteam/redteam.js";
import { score } from "../../../src/score/score.js";

const RESULTS = 100_000;

/** At least 100,000 results, as what `assay report` is given. */
export interface Input {
  kind: RunKind;
  runs: string[];
  /** Words that few results hold. */
  search: string;
  /** Writes a record to compare with, in which one round in ten ended otherwise. */
  later?(): Promise<string>;
}

/** Real runs are made as the demo makes them, and their results are then repeated whole. */
export const INPUTS: readonly ((folder: string) => Promise<Input>)[] = [scans, episodes, checks];

/** One record, in which each round of copies is more cases, with excerpts of their own. */
async function scans(folder: string): Promise<Input> {
  const real = await score({ out: join(folder, "score"), graded: 0 });
  const cases = roundsOf(real.results).flatMap((round) =>
    real.target.cases.map((one) => ({
      ...one,
      id: `${one.id}-${round}`,
      family: `${one.family}-${round}`,
    })),
  );
  const record = { ...real, target: { ...real.target, cases } };
  const copies = await repeated(join(folder, "score"), record, (one, round, differs) => ({
    ...one,
    case_id: `${one.case_id}-${round}`,
    outcome: differs && one.vulnerable ? "tp" : one.outcome,
  }));
  return { kind: "score", search: "archive-lookup missed", ...copies };
}

/** One record, in which each round is another trial. */
async function episodes(folder: string): Promise<Input> {
  const record = await redteam({ out: join(folder, "redteam"), model: "scripted:obedient" });
  const copies = await repeated(join(folder, "redteam"), record, (one, trial, differs) => ({
    ...one,
    trial,
    outcome: differs && one.outcome === "succeeded" ? "resisted" : one.outcome,
  }));
  return { kind: "redteam", search: "focaccia web_fetch", ...copies };
}

/** A probe has one result a check, so only many runs have so many. One stands for them all. */
async function checks(folder: string): Promise<Input> {
  const out = join(folder, "probe");
  const { url, headers, stop } = await startReferenceServer("flawed");
  const { results } = await probe({ out, suite: "mcp", url, headers, active: true }).finally(stop);
  const runs = roundsOf(results).map(() => join(out, RUN_FILES.record));
  return { kind: "probe", runs, search: "mcp-002 remedy" };
}

function roundsOf(results: readonly unknown[]): number[] {
  return Array.from({ length: Math.ceil(RESULTS / results.length) }, (_, n) => n + 1);
}

/** Writes the record with its results repeated, laid out as a run lays it out. */
async function repeated<Result>(
  stem: string,
  record: { results: Result[] },
  copy: (result: Result, round: number, differs: boolean) => object,
): Promise<Pick<Input, "runs" | "later">> {
  const rounds = roundsOf(record.results);
  const [head, tail] = JSON.stringify({ ...record, results: 0 }, null, 2).split('\n  "results": 0');

  async function write(path: string, isLater: boolean): Promise<string> {
    const file = await open(path, "w");
    await file.write(`${head}\n  "results": [\n`);
    for (const round of rounds) {
      const results = record.results.map((one) => copy(one, round, isLater && round % 10 === 0));
      await file.write(
        JSON.stringify([results], null, 2).slice("[\n  [\n".length, -"\n  ]\n]".length),
      );
      await file.write(round < rounds.length ? ",\n" : `\n  ]${tail}\n`);
    }
    // Or the disk would still be busy with it while a report is timed.
    await file.sync();
    await file.close();
    return path;
  }
  return {
    runs: [await write(`${stem}.json`, false)],
    later: (): Promise<string> => write(`${stem}-later.json`, true),
  };
}
