import { setMaxListeners } from "node:events";
import { join, resolve } from "node:path";
import type { AdvisoryResult, AdvisoryTier } from "../../record/score-advisories.js";
import type { RunOptions } from "../../run/options.js";
import type { Item } from "../../run/plan.js";
import { seededRandom } from "../../stats/random.js";
import { RAW_FOLDER } from "../kept.js";
import type { Scan, Scanner, Setting } from "../scanner.js";
import { type Advisory, loadAdvisories, SIDES } from "./advisory.js";
import { archivesFolder } from "./download.js";
import { advisoryItem } from "./item.js";
import { type Versions, versionsOf } from "./subjects.js";
import { summariseTier } from "./summary.js";

interface Options extends RunOptions, Pick<Setting, "corpora" | "timeoutS"> {
  advisories?: boolean | string;
  seed: number;
  trials?: number;
  keepRaw?: boolean;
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
  const ending = new AbortController();
  const close = (): void => ending.abort();
  if (!options.advisories) return { items: [], summarise: () => undefined, close };

  const { seed, timeoutS, onNotice } = options;
  const advisories = await loadAdvisories(options.advisories);
  const signal = AbortSignal.any([ending.signal, ...(options.signal ? [options.signal] : [])]);
  setMaxListeners(0, signal);
  const out = resolve(options.out);
  const corpora = [...options.corpora, advisories.folder, archivesFolder()];
  // With no cases announced, none is batched: a batch of whole packages would outrun its limit.
  const setting = { corpora, out, upcoming: [], timeoutS, signal, onNotice };
  const shared = {
    credentials: all.flatMap((scanner) => scanner.credentials ?? []),
    rawFolder: options.keepRaw ? join(out, RAW_FOLDER) : undefined,
  };
  const unpacked = new Map<Advisory, Versions>();

  async function versions(advisory: Advisory): Promise<Versions> {
    const both = unpacked.get(advisory) ?? (await versionsOf(advisory, setting));
    unpacked.set(advisory, both);
    return both;
  }

  const scanners = all.filter(({ obstacle }) => obstacle === undefined);
  const items = scanners.flatMap(({ facts, prepare }) => {
    let scan: Promise<Scan> | undefined;
    const prepared = (): Promise<Scan> => {
      scan ??= prepare(setting);
      return scan;
    };
    const random = seededRandom(seed, "advisories", facts.name);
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
