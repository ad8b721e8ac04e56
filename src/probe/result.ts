import { type ProbeResult, SEVERITIES } from "../record/probe.js";
import { truncate } from "../text/printable.js";
import type { Trace } from "./bench.js";
import type { Declaration, Finding, Outcome } from "./check.js";
import type { Masker } from "./masking.js";

const MOST_FINDINGS = 200;
const LONGEST_DETAILS = 1000;
const LONGEST_NAME = 200;

export interface Ran {
  outcome: Outcome;
  trace?: Trace;
  elapsedS?: number;
}

/** A check's outcome as the record holds it. */
export function toResult(
  check: Declaration,
  { outcome, trace, elapsedS = 0 }: Ran,
  masker: Masker,
): ProbeResult {
  const mask = remembering(masker);
  const { verdict, evidence } = outcome;
  const distinct = new Map<string, ProbeResult["findings"][number]>();
  for (const finding of worstFirst(outcome.findings ?? [], check)) {
    const stored = toFinding(check, finding, mask);
    if (!distinct.has(stored.id)) distinct.set(stored.id, stored);
  }
  const findings = [...distinct.values()];
  const omitted = (outcome.findings?.length ?? 0) - MOST_FINDINGS;
  const worst = SEVERITIES.find((level) => findings.some(({ severity }) => severity === level));
  return {
    test_id: check.id,
    name: check.name,
    owasp_asi: check.asi,
    stride: check.stride,
    construct: check.construct,
    severity: worst ?? check.severity,
    verdict,
    passed: verdict === "pass" || verdict === "fail" ? verdict === "pass" : null,
    details: truncate(mask.text(outcome.details), LONGEST_DETAILS),
    elapsed_s: elapsedS,
    request_sent: mask.value(evidence?.sent),
    response_received: mask.value(evidence?.received),
    findings,
    findings_omitted: omitted > 0 ? omitted : undefined,
    notes: [...(trace?.notes ?? [])],
    needs_flag: outcome.needsFlag,
    spec: { url: check.spec.url, says: check.spec.says },
    method: check.method,
    remedy: check.remedy,
    transcript: trace?.transcript ?? [],
    transcript_omitted: trace?.omitted ?? 0,
  };
}

/** Many findings may have one large reply as their evidence. */
function remembering(mask: Masker): Masker {
  const masked = new Map<unknown, unknown>();
  function value(plain: unknown): unknown {
    if (!masked.has(plain)) masked.set(plain, mask.value(plain));
    return masked.get(plain);
  }
  return { ...mask, value };
}

/** Of findings that share an id, or pass the limit, the worst are kept. */
function worstFirst(findings: readonly Finding[], check: Declaration): Finding[] {
  const rank = ({ severity = check.severity }: Finding): number => SEVERITIES.indexOf(severity);
  return findings.toSorted((a, b) => rank(a) - rank(b)).slice(0, MOST_FINDINGS);
}

function toFinding(
  check: Declaration,
  finding: Finding,
  mask: Masker,
): ProbeResult["findings"][number] {
  const [tool, argument] = [finding.tool, finding.argument].map(
    (name) => name && truncate(mask.text(name), LONGEST_NAME),
  );
  return {
    id: [check.id, tool, argument].filter(Boolean).join(":"),
    tool,
    argument,
    severity: finding.severity ?? check.severity,
    details: truncate(mask.text(finding.details), LONGEST_DETAILS),
    request_sent: mask.value(finding.evidence.sent),
    response_received: mask.value(finding.evidence.received),
  };
}
