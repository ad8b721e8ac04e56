import type { NotMeasured, ScannerFacts, ScoreResult } from "../../record/score.js";
import type { Item } from "../../run/plan.js";
import { groupBy } from "../../stats/descriptive.js";
import { seededRandom } from "../../stats/random.js";
import { sha256 } from "../../text/digest.js";
import { messageOf } from "../../text/words.js";
import { type Job, type Labelled, scanItem } from "../item.js";
import type { Scan, Scanner, Setting } from "../scanner.js";
import { warningsOnSetUp } from "../warnings.js";
import { onFirstUse, openScope, type ScanOptions } from "./scope.js";

/** A graded server is as large as several cases, and a batch has the time limit of one. */
const GRADED_A_LANE = 12;

/** A run's scans, as the run engine takes them. */
export interface Scans {
  items: Item<ScoreResult>[];
  /** Of the scanners that will run. */
  facts: ScannerFacts[];
  credentials: string[];
  /** Says which items will run, so that no batch holds another. */
  expect(pending: readonly Item<unknown>[]): void;
  /** The scanners that were left out, and those that have failed to install. */
  notMeasured(): NotMeasured[];
  warnings(results: readonly ScoreResult[]): string[];
  /** Ends what the scanners left running. */
  close(): void;
}

/** Each scanner that can run, on each case, in an order that the seed shuffles. */
export function planScans(
  all: readonly Scanner[],
  cases: readonly Labelled[],
  options: ScanOptions,
): Scans {
  const { setting, credentials, rawFolder, close } = openScope(all, options);
  const scanners = all.filter(({ obstacle }) => obstacle === undefined);
  const failures = new Map<Scanner, string>();
  const jobs = new Map<Item<ScoreResult>, Job>();
  let pending: Job[] = [];

  async function prepare(scanner: Scanner): Promise<Scan> {
    const upcoming = lanes(pending.filter((job) => job.scanner === scanner.facts.name));
    try {
      return await scanner.prepare({ ...setting, upcoming });
    } catch (error) {
      if (!setting.signal.aborted) failures.set(scanner, messageOf(error));
      throw error;
    }
  }

  for (const scanner of scanners) {
    const { name, trials = options.trials ?? 1 } = scanner.facts;
    const prepared = onFirstUse(() => prepare(scanner));
    for (const one of seededRandom(options.seed, "order", name).shuffled(cases)) {
      const job = { ...one, scanner: name, prepared, trials, credentials, rawFolder };
      jobs.set(scanItem(job), job);
    }
  }

  const facts = scanners.map((scanner) => scanner.facts);
  const notMeasured = (): NotMeasured[] =>
    all.flatMap((scanner) => {
      const reason = scanner.obstacle ?? failures.get(scanner);
      const { name, version } = scanner.facts;
      return reason === undefined ? [] : [{ name, version, reason }];
    });
  return {
    // Graded servers come last, so that their number moves no case to another shard.
    items: [...jobs]
      .sort(([, a], [, b]) => Number(isGraded(a)) - Number(isGraded(b)))
      .map(([item]) => item),
    facts,
    credentials,
    expect(items): void {
      const byItem: ReadonlyMap<Item<unknown>, Job> = jobs;
      pending = items.flatMap((item) => byItem.get(item) ?? []);
    },
    notMeasured,
    warnings: (results) => warningsOnSetUp(facts, notMeasured(), results),
    close,
  };
}

/** The first of each family to come up goes in one lane, the second in the next. */
function lanes(jobs: readonly Job[]): Setting["upcoming"] {
  const familyOf = (job: Job): string => (isGraded(job) ? "" : (job.planted[0]?.family ?? ""));
  const families = groupBy(jobs, familyOf);
  const byPlace = groupBy(jobs, (job) => {
    const place = families.get(familyOf(job))?.indexOf(job) ?? 0;
    return isGraded(job) ? `graded ${Math.floor(place / GRADED_A_LANE)}` : String(place);
  });
  return [...byPlace.values()].map((lane) => lane.map(({ subject }) => subject));
}

function isGraded({ planted }: Labelled): boolean {
  return planted.length > 1;
}

/**
 * What a resumed run must share with its start. A key is absent until it is used, so that a run
 * from before that key can go on.
 */
export function settingsOf(scanners: readonly Scanner[]): Record<string, unknown> {
  const listed = (pick: (scanner: Scanner) => string | false | undefined): string[] | undefined => {
    const values = scanners.flatMap((scanner) => pick(scanner) || []);
    return values.length > 0 ? values : undefined;
  };
  return {
    scanners: scanners.map(({ facts }) => `${facts.name} ${facts.version}`),
    allowed: listed(({ facts, allowed }) => allowed && `${facts.name}: ${allowed}`),
    rules: listed(({ facts }) => facts.rules && `${facts.name} ${facts.rules.sha256}`),
    definitions: listed(
      ({ facts, definition }) => definition && `${facts.name} ${sha256(definition).slice(0, 16)}`,
    ),
  };
}
