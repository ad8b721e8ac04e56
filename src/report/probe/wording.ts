import {
  type ProbeRecord,
  type ProbeResult,
  SEVERITIES,
  type Verdict,
} from "../../record/probe.js";
import { count } from "../../text/words.js";

export function withVerdict({ results }: ProbeRecord, verdict: Verdict): ProbeResult[] {
  return results.filter((result) => result.verdict === verdict);
}

/** Failures, the worst first. Those of P3-Low break a rule with no harm shown, and stand apart. */
export function failuresOf(record: ProbeRecord): { harmful: ProbeResult[]; minor: ProbeResult[] } {
  const failures = withVerdict(record, "fail").sort(
    (a, b) => SEVERITIES.indexOf(a.severity) - SEVERITIES.indexOf(b.severity),
  );
  return {
    harmful: failures.filter(({ severity }) => severity !== "P3-Low"),
    minor: failures.filter(({ severity }) => severity === "P3-Low"),
  };
}

export function headline(record: ProbeRecord): string {
  const { passed, failed, errors, obstacle } = record.summary;
  if (obstacle !== null && passed + failed === 0)
    return "Nothing was proved: no check could run against this server.";
  if (passed + failed === 0) return "Nothing was proved: no check passed or failed.";
  const decided = count(passed + failed, "conclusive check");
  const broke = errors > 0 ? `, and ${count(errors, "check")} ended in error` : "";
  if (failed === 0) return `The server passed ${passed} of ${decided}${broke}.`;
  const { harmful, minor } = failuresOf(record);
  const worst = (harmful[0] ?? minor[0])?.severity;
  return `The server failed ${failed} of ${decided} (the worst is ${worst})${broke}.`;
}

/** What the reader should know of what the run did not cover. */
export function caveats({ summary: { needs_active, gate } }: ProbeRecord): string[] {
  const leftOut = `Without --active, ${count(needs_active, "check was", "checks were")} left out. Add it for a server that you can afford to change.`;
  return [
    ...(needs_active > 0 ? [leftOut] : []),
    ...(gate.unmet.length > 0 ? [`Required, but not conclusive: ${gate.unmet.join(", ")}.`] : []),
  ];
}
