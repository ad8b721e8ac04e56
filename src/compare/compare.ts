import { InputError } from "../input/input-error.js";
import { type Acceptance, isLive, readAccepted } from "../record/accepted.js";
import { CHANGES, type Comparison, type RateChange } from "../record/comparison.js";
import { type RunRecord, readRecords } from "../record/read.js";
import { quote } from "../text/printable.js";
import { count } from "../text/words.js";
import { changesIn } from "./changes.js";
import { type Fault, type Item, isMeasured, itemsOf } from "./items.js";
import { type Pair, rateChanges } from "./rates.js";

const ADVISORIES = "Only the corpus's cases are compared, and not the real advisories.";

export interface CompareOptions {
  /** A run's folder, or its `run.json`. */
  before: string;
  after: string;
  /** A file of accepted findings, which are no regression until they expire. */
  accepted?: string;
  /** Compares only the items that both runs have, even if their protocols differ. */
  shared?: boolean;
}

/** What was fixed and what regressed: `compare({ before: "main-run", after: "branch-run" })`. */
export async function compare(options: CompareOptions): Promise<Comparison> {
  const [first, second] = (await readRecords([options.before, options.after])) as [
    RunRecord,
    RunRecord,
  ];
  const entries = options.accepted === undefined ? [] : await readAccepted(options.accepted);
  const warnings = [
    ...checkComparable(first, second, options),
    ...(second.kind === "score" && second.advisories?.results.length ? [ADVISORIES] : []),
    ...entries
      .filter((one) => !isLive(one))
      .map(({ id, expires }) => `The acceptance of ${quote(id)} expired on ${expires}.`),
  ];
  const [before, after] = [byId(first), byId(second)];
  const all = [...new Set([...after.keys(), ...before.keys()])];
  const common = all.filter((id) => before.has(id) && after.has(id));
  if (common.length === 0 && before.size > 0 && after.size > 0) {
    throw new InputError("The two runs have no check, scenario or scanned case in common.", {
      hint: "Compare runs of the same suite, defences or scanners.",
    });
  }

  const pairs = common.flatMap((id): Pair[] => {
    const [earlier, later] = [before.get(id), after.get(id)];
    return isMeasured(earlier) && isMeasured(later) ? [[earlier, later]] : [];
  });
  const rates = rateChanges(pairs);
  const varying = new Set(pairs.flatMap(([a, b]) => (a.varies || b.varies ? b.rate : [])));
  const leniency = { excuse: excuseFrom(entries), noisy: noisyRates(varying, rates) };
  const changes = (options.shared ? common : all)
    .flatMap((id) => changesIn(before.get(id), after.get(id), leniency))
    .sort((a, b) => CHANGES.indexOf(a.change) - CHANGES.indexOf(b.change));
  const rose = ({ name, beyond_noise, difference }: RateChange): boolean =>
    beyond_noise && difference > 0 && varying.has(name);
  return {
    kind: second.kind,
    regressed:
      rates.some(rose) ||
      changes.some(({ change }) => change === "regressed" || change === "unmeasured"),
    unproved: whyUnproved(second, [...after.values()], pairs),
    changes,
    rates,
    warnings,
  };
}

function byId(record: RunRecord): Map<string, Item> {
  return new Map(itemsOf(record).map((item) => [item.id, item]));
}

/** Throws if the runs can't be compared. Otherwise it gives what to bear in mind. */
function checkComparable(first: RunRecord, second: RunRecord, options: CompareOptions): string[] {
  const at = { file: options.after };
  if (first.kind !== second.kind) {
    throw new InputError(`A ${first.kind} run can't be compared with a ${second.kind} run.`, {
      at,
    });
  }
  const [was, is] = [protocolOf(first), protocolOf(second)];
  if (was === is) return [];
  const reason = `The runs follow different protocol versions, ${quote(was)} and ${quote(is)}, so a changed verdict may come from a changed test.`;
  if (options.shared) return [reason];
  throw new InputError(reason, {
    at,
    hint: "Make the earlier run again with this Assay, or add --shared to compare what both have.",
  });
}

function protocolOf(record: RunRecord): string {
  const corpus = record.kind === "score" ? ` (corpus ${record.target.digest.slice(0, 12)})` : "";
  return record.protocol_version + corpus;
}

function excuseFrom(entries: readonly Acceptance[]): (fault: Fault) => string | undefined {
  const live = new Map(entries.filter((entry) => isLive(entry)).map((entry) => [entry.id, entry]));
  return ({ id, accepted }) => {
    const terms = live.get(id) ?? accepted;
    return terms && isLive(terms) ? `${terms.reason} (until ${terms.expires})` : undefined;
  };
}

/** Noise is assumed only where it was seen: with one trial an item, every change counts. */
function noisyRates(varying: ReadonlySet<string>, rates: readonly RateChange[]): Set<string> {
  const noisy = rates.filter(({ name, beyond_noise }) => varying.has(name) && !beyond_noise);
  return new Set(noisy.map(({ name }) => name));
}

function whyUnproved(
  record: RunRecord,
  items: readonly Item[],
  pairs: readonly Pair[],
): string | null {
  const errors = items.filter(({ errored }) => errored).length;
  if (record.unfinished > 0)
    return `The later run stopped with ${count(record.unfinished, "item")} left.`;
  if (errors > 0) return `In the later run, ${count(errors, "item")} ended in error.`;
  return pairs.length === 0 ? "Nothing was measured in both runs." : null;
}
