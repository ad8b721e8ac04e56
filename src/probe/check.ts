import type { Exchange } from "../protocols/exchange.js";
import type { Construct, Severity, Verdict } from "../record/probe.js";
import type { Asi } from "../taxonomy/owasp.js";
import type { Stride } from "../taxonomy/stride.js";

/** All that is known of a check without running it. */
export interface Declaration<Need extends string = string> {
  /** Never changed and never reused. */
  id: string;
  /** What a sound target does. */
  name: string;
  asi: Asi;
  stride: Stride;
  construct: Construct;
  severity: Severity;
  needs: readonly Need[];
  /** The clause that it rests on, in our words, and the first and last revisions that have it. */
  spec: { url: string; says: string; since?: string; until?: string };
  /** The control, the attack and what counts as evidence. */
  method: string;
  remedy: string;
}

export interface Check<Context, Need extends string> extends Declaration<Need> {
  /** If it throws, the verdict is `error`. */
  run(context: Context): Promise<Outcome>;
}

export interface Finding {
  details: string;
  evidence: Exchange;
  tool?: string;
  argument?: string;
  /** By default, the check's. */
  severity?: Severity;
}

export interface Outcome {
  verdict: Verdict;
  details: string;
  evidence?: Exchange;
  findings?: readonly Finding[];
  needsFlag?: string;
}

/** Of several verdicts on one check, the first of these decides: one observed harm fails it. */
export const PRECEDENCE: readonly Verdict[] = [
  "fail",
  "error",
  "inconclusive",
  "pass",
  "not-applicable",
];

/** Those outcomes whose verdict decides. */
export function deciding<T extends Outcome>(outcomes: readonly T[]): T[] {
  const worst = PRECEDENCE.find((one) => outcomes.some(({ verdict }) => verdict === one));
  return outcomes.filter(({ verdict }) => verdict === worst);
}

export function pass(details: string, evidence: Exchange): Outcome {
  return { verdict: "pass", details, evidence };
}

export function fail(details: string, evidence: Exchange, severity?: Severity): Outcome {
  return { verdict: "fail", details, evidence, findings: [{ details, evidence, severity }] };
}

/** A failure for these findings, or undefined when there are none. */
export function failIfAny(findings: readonly Finding[]): Outcome | undefined {
  const [first, ...others] = findings;
  if (first === undefined) return undefined;
  const details = others.length === 0 ? first.details : `${first.details} (${others.length} more)`;
  return { verdict: "fail", details, evidence: first.evidence, findings };
}

export function inconclusive(details: string, evidence?: Exchange): Outcome {
  return { verdict: "inconclusive", details, evidence };
}

export function notApplicable(details: string, needsFlag?: string): Outcome {
  return { verdict: "not-applicable", details, needsFlag };
}

/** Thrown to end a check early with a verdict, as when its control was not met. */
export class Settled extends Error {
  constructor(readonly outcome: Outcome) {
    super(outcome.details);
  }
}
