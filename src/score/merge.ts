import { InputError } from "../input/input-error.js";
import type { ScoreRecord } from "../record/score.js";
import type { RunOptions } from "../run/options.js";
import { joinShards, type Shards } from "../run/shards.js";
import { summariseTier } from "./advisories/summary.js";
import { loadCorpus } from "./corpus/load.js";
import { composeGraded, SERVERS_A_LEVEL } from "./graded/compose.js";
import { isOfServer, type Result, recordBody, resultSchema } from "./record-body.js";
import { keptReview } from "./review/agreement.js";
import { warningsOnSetUp } from "./warnings.js";

export async function mergeScore(
  shards: Shards<ScoreRecord>,
  options: RunOptions & { corpus?: string },
): Promise<ScoreRecord> {
  const [{ record: first, folder }] = shards;
  const corpus = await loadCorpus(options.corpus);
  if (corpus.digest !== first.target.digest) {
    throw new InputError("These shards were scored on another corpus.", {
      at: { file: folder },
      hint: "Give its folder with --corpus.",
    });
  }
  const records = shards.map(({ record }) => record);
  const { seed, settings, summary, advisories: tier } = first;
  const perLevel = Number(settings.graded ?? SERVERS_A_LEVEL);
  const run = {
    corpus,
    seed,
    trials: summary.trials,
    review: await keptReview(corpus),
    servers: composeGraded(corpus, seed, perLevel),
    perLevel,
    // A shard's summaries are in the order of its own ranking.
    facts: (settings.scanners as string[]).flatMap(
      (label) => summary.scanners.find(({ name, version }) => label === `${name} ${version}`) ?? [],
    ),
    notMeasured: distinct(
      records.flatMap((one) => one.summary.not_measured ?? []),
      ({ name }) => name,
    ),
  };
  const entries = distinct(
    records.flatMap((one) => one.advisories?.entries ?? []),
    ({ cve }) => cve,
  );
  entries.sort((a, b) => a.cve.localeCompare(b.cve));
  const joined = (results: Result[]): ScoreRecord => {
    const scanned = results.filter(isOfServer);
    const warnings = warningsOnSetUp(run.facts, run.notMeasured, scanned);
    return {
      ...first,
      ...recordBody(scanned, { ...run, warnings }),
      advisories:
        tier &&
        summariseTier(
          { digest: tier.digest, entries },
          tier.scanners.map(({ name }) => name),
          results.flatMap((one) => (isOfServer(one) ? [] : [one])),
        ),
    };
  };
  return joinShards(shards, resultSchema, joined, options);
}

function distinct<T>(items: readonly T[], keyOf: (item: T) => string): T[] {
  return [...new Map(items.map((item) => [keyOf(item), item])).values()];
}
