import type { NotMeasured, ScannerFacts, ScannerSummary, ScoreResult } from "../record/score.js";
import { sum } from "../stats/descriptive.js";
import { count } from "../text/words.js";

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

/** Which scanners were left out of a run, and which of those that ran the sandbox may have stopped. */
export function warningsOnSetUp(
  ran: readonly ScannerFacts[],
  notMeasured: readonly NotMeasured[],
  results: readonly ScoreResult[],
): string[] {
  // One that failed to install did run, and the warning on its errors gives the reason.
  const leftOut = notMeasured.filter(({ name }) => !ran.some((facts) => facts.name === name));
  const stopped = ran.filter(({ name, origin, sandbox, network }) => {
    if (origin !== "custom" || sandbox === "none" || network) return false;
    const own = results.filter(({ scanner }) => scanner === name);
    return own.length > 0 && own.every(({ outcome }) => outcome === "error");
  });
  return [
    ...leftOut.map(({ name, reason }) => `${name} was not measured. ${reason}`),
    ...stopped.map(
      ({ name }) =>
        `${name} ran in a sandbox. If that stopped it, try --allow-network ${name} or --no-sandbox.`,
    ),
  ];
}
