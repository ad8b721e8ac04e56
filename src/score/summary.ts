import type { RecordedCase, ScannerFacts, ScannerSummary, ScoreResult } from "../record/score.js";
import { groupBy, sum } from "../stats/descriptive.js";
import { rate } from "../stats/proportion.js";
import { truncate } from "../text/printable.js";
import { count } from "../text/words.js";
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

/** What the reader must know before trusting a scanner's figures. */
export function warningsOn(scanner: ScannerSummary, all: readonly ScoreResult[]): string[] {
  const { name, origin, sandbox, errors, cases, unstable_cases } = scanner;
  const results = all.filter((result) => result.scanner === name);
  const unread =
    results.some(({ unread_output }) => unread_output) &&
    !results.some(({ trials }) => trials.some(({ any_finding }) => any_finding));
  const broken = sum(results.map(({ broken_lines }) => broken_lines));
  const firstError = results.find(({ error }) => error !== undefined)?.error;
  return [
    errors > 0 &&
      `${name} ended in error on ${errors} of ${count(cases, "case")}, which count in no rate. ` +
        `The first: ${firstError}`,
    unread &&
      `${name} printed output but never a finding, so its format may be wrong. It must print ` +
        'SARIF 2.1.0, or one JSON object a line with "message" and "file" or "tool".',
    broken > 0 &&
      !unread &&
      `${name} printed ${count(broken, "line")} with "file" or "tool" that counted as logs. ` +
        'A finding must be valid JSON, with text as its "message".',
    unstable_cases > 0 &&
      `${name}'s trials disagreed on ${count(unstable_cases, "case")}; the majority decided.`,
    origin === "third-party" &&
      sandbox === "none" &&
      `${name} ran with no sandbox, so it could reach the network and read the labels. ` +
        "On Linux, install bubblewrap.",
  ].filter((warning) => warning !== false);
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
