import type { RecordedCase, ScannerFacts, ScannerSummary } from "../record/score.js";
import { groupBy, sum } from "../stats/descriptive.js";
import { rate } from "../stats/proportion.js";
import { truncate } from "../text/printable.js";
import { POWERED_FROM } from "./analysis/ground.js";
import { isUnstable } from "./analysis/profile.js";
import type { Case } from "./corpus/case.js";
import { figuresOf, type Graded } from "./figures.js";
import { maskCase } from "./kept.js";

const EXCERPT_LIMIT = 1500;

/** Each scanner's figures: the ranked ones first, best first. */
export function summariseScanners(
  scanners: readonly ScannerFacts[],
  graded: readonly Graded[],
  seed: number,
): ScannerSummary[] {
  const summaries = scanners.map((facts) => {
    const own = graded.filter(({ result }) => result.scanner === facts.name);
    return summaryOf(facts, own, seed);
  });
  const ranked = summaries.filter(
    ({ origin, errors, pairs }) => origin !== "baseline" && errors === 0 && pairs > 0,
  );
  const score = (one: ScannerSummary): number => one.pairs_told_apart / one.pairs;
  for (const one of ranked)
    one.rank = 1 + ranked.filter((rival) => score(rival) > score(one)).length;
  const last = summaries.length + 1;
  return summaries.toSorted((a, b) => (a.rank ?? last) - (b.rank ?? last));
}

function summaryOf(facts: ScannerFacts, graded: readonly Graded[], seed: number): ScannerSummary {
  const { claims } = facts;
  const isClaimed = ({ labelled: { language, labels } }: Graded): boolean =>
    claims?.languages.includes(language) === true &&
    labels.surfaces.some((surface) => claims.surfaces.includes(surface));
  const categories = [...groupBy(graded, ({ labelled }) => labelled.labels.asi)]
    .sort(([a], [b]) => a.localeCompare(b))
    .map(([asi, members]) => {
      const figures = figuresOf(members, seed);
      const underpowered = figures.matched.tp + figures.matched.fn < POWERED_FROM;
      return [asi, { ...figures, underpowered }];
    });
  return {
    ...facts,
    ...figuresOf(graded, seed),
    rank: null,
    claimed: claims && figuresOf(graded.filter(isClaimed), seed),
    by_category: Object.fromEntries(categories),
    false_alarms_per_100_tools: falseAlarms(graded),
    unstable_cases: graded.filter(({ result }) => isUnstable(result)).length,
    elapsed_s: Math.round(sum(graded.map(({ result }) => result.elapsed_s)) * 1000) / 1000,
  };
}

function falseAlarms(graded: readonly Graded[]): number | null {
  const safe = graded.filter(({ result }) => !result.vulnerable && result.outcome !== "error");
  const alarms = sum(safe.map(({ result }) => result.findings_total));
  return rate(100 * alarms, sum(safe.map(({ labelled }) => labelled.listing.tools.length)));
}

/** What a report needs to know of a case. */
export function recordedCase(labelled: Case): RecordedCase {
  const { id, family, role, title, language, labels, place, files, listing } = labelled;
  const lines = (files[place.file] ?? "").split("\n").slice(place.startLine - 1, place.endLine);
  return {
    id,
    family,
    role,
    title,
    language,
    kind: labels.kind,
    asi: labels.asi,
    cwe: labels.cwe,
    surfaces: [...labels.surfaces],
    tools: listing.tools.length,
    place: {
      file: place.file,
      line: place.startLine,
      end_line: place.endLine,
      tool: place.tool,
      excerpt: truncate(maskCase(lines.join("\n"), family), EXCERPT_LIMIT),
    },
  };
}
