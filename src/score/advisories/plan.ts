import type { AdvisoryResult, AdvisoryTier } from "../../record/score-advisories.js";
import type { Item } from "../../run/plan.js";
import { seededRandom } from "../../stats/random.js";
import type { Scanner } from "../scanner.js";
import { onFirstUse, openScope, type ScanOptions } from "../scanners/scope.js";
import { type Advisory, loadAdvisories, SIDES } from "./advisory.js";
import { archivesFolder } from "./download.js";
import { advisoryItem } from "./item.js";
import { type Versions, versionsOf } from "./subjects.js";
import { summariseTier } from "./summary.js";

interface Options extends ScanOptions {
  advisories?: boolean | string;
}

/** The scans of real advisories, as the run engine takes them. */
export interface AdvisoryScans {
  digest?: string;
  items: Item<AdvisoryResult>[];
  summarise(results: readonly AdvisoryResult[]): AdvisoryTier | undefined;
  /** Ends what the scanners left running. */
  close(): void;
}

/** Each scanner that can run, on each advisory. With no `advisories` option there is no item. */
export async function planAdvisories(
  all: readonly Scanner[],
  options: Options,
): Promise<AdvisoryScans> {
  if (!options.advisories) return { items: [], summarise: () => undefined, close: (): void => {} };

  const advisories = await loadAdvisories(options.advisories);
  const corpora = [...options.corpora, advisories.folder, archivesFolder()];
  // With no cases announced, none is batched: a batch of whole packages would outrun its limit.
  const { setting, close, ...shared } = openScope(all, { ...options, corpora });
  const unpacked = new Map<Advisory, Versions>();

  async function versions(advisory: Advisory): Promise<Versions> {
    const both = unpacked.get(advisory) ?? (await versionsOf(advisory, setting));
    unpacked.set(advisory, both);
    return both;
  }

  const scanners = all.filter(({ obstacle }) => obstacle === undefined);
  const items = scanners.flatMap(({ facts, prepare }) => {
    const prepared = onFirstUse(() => prepare(setting));
    const random = seededRandom(options.seed, "advisories", facts.name);
    return random.shuffled(advisories.entries).map((advisory) =>
      advisoryItem({
        ...shared,
        facts,
        advisory,
        prepared,
        versions: () => versions(advisory),
        order: random.shuffled(SIDES),
        trials: facts.trials ?? options.trials ?? 1,
      }),
    );
  });
  const names = scanners.map(({ facts }) => facts.name);
  return {
    digest: advisories.digest,
    items,
    summarise: (results) => summariseTier(advisories, names, results),
    close,
  };
}
