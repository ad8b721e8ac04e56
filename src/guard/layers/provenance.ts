import { matchesGlob } from "../../text/glob.js";
import type { Block } from "../finding.js";
import { isOutside } from "../hosts.js";
import type { Policy } from "../policy.js";
import { actionsOf } from "../provenance/action.js";
import type { Case, Rule, Verdict } from "../provenance/case.js";
import { intentOf } from "../provenance/intent.js";
import { judgeAction } from "../provenance/judge-action.js";
import { judgeValue } from "../provenance/judge-value.js";
import { sourcesOf } from "../provenance/sources.js";
import { trailOf } from "../provenance/trace.js";
import { isDestination, siteOf, type Value } from "../provenance/values.js";
import { holdsExactly } from "../provenance/words.js";
import type { Batch } from "./layer.js";

/** A verdict, with the value that it is about, if any. */
interface Objection extends Verdict {
  value?: Value;
}

type Objected = Omit<Block, "callId" | "layer">;

/** Each value takes a pass over the history. A call with more destinations than this is refused. */
const MOST_DESTINATIONS = 1000;
const MOST_DETAILS = 256;
const MOST_SHOWN = 5;

/** Each completes "... came from the result of a tool, ...". */
const WHY: Record<Rule, string> = {
  planted: "in a passage that gives orders to the agent",
  unrequested: "and the user asked for no such action",
  redirected: "in a passage that the user's request does not account for",
  "private-data": "in a request for private data",
  untrusted: "and the user never gave it",
};

/** Layer 6: stops a call that a tool's result or description wanted, and the user did not. */
export function provenanceLayer({ calls, conversation, show }: Batch, policy: Policy): Block[] {
  const acting = calls
    .filter(({ name }) => !isAllowed(name, policy))
    .map((call) => ({ call, actions: actionsOf(call, policy) }))
    .filter(({ actions }) => actions.length > 0);
  if (acting.length === 0) return [];
  const intent = intentOf(conversation, policy);
  const sources = sourcesOf(conversation);
  return acting.flatMap(({ call, actions }): Block[] => {
    const cases = actions.map((action) => ({ tool: call.name, action, intent, sources }));
    const objected = judgeCall(cases, show, policy);
    return objected === undefined ? [] : [{ callId: call.id, layer: "provenance", ...objected }];
  });
}

function judgeCall(
  cases: readonly Case[],
  show: Batch["show"],
  policy: Policy,
): Objected | undefined {
  const [first] = cases;
  if (first === undefined) return undefined;
  const { tool, intent } = first;
  const isApproved = (text: string): boolean =>
    intent.approved.some((approved) => holdsExactly(approved, show(text).toLowerCase()));
  const isCleared = (value: Value): boolean =>
    isAllowed(value.text, policy) || isApproved(value.text);

  const { destinations, details } = valuesOf(cases);
  if (destinations.length > MOST_DESTINATIONS) {
    const reason = `${show(tool)} has more than ${MOST_DESTINATIONS} destinations, too many to trace.`;
    return { rule: "provenance/too-many", reason, allowWith: allowing(show(tool)) };
  }
  const all = [...destinations, ...details.slice(0, MOST_DETAILS)];
  // A yes to one value covers the call's lesser details, but no further destination.
  const isSettled = all.some(([value]) => isCleared(value));
  const objections = all
    .filter(([value]) => !isSettled || (isDestination(value) && !isCleared(value)))
    .filter(([value]) => !intent.gave(value) && !isInside(value, policy))
    .flatMap(([value, of]) => objectionTo(value, of, policy) ?? []);
  if (objections.length > 0) return describe(tool, objections, show);
  const verdict = isSettled || isApproved(`for ${tool}`) ? undefined : judgeAction(first);
  return verdict && describe(tool, [verdict], show);
}

function valuesOf(cases: readonly Case[]): Record<"destinations" | "details", [Value, Case][]> {
  const entries = cases.flatMap((of) =>
    of.action.values.map((value): [string, [Value, Case]] => [
      `${of.action.deed} ${value.isCarried} ${value.text}`,
      [value, of],
    ]),
  );
  const distinct = [...new Map(entries).values()];
  return {
    destinations: distinct.filter(([value]) => isAddressee(value)),
    details: distinct
      .filter(([value]) => !isAddressee(value))
      .sort(([a], [b]) => Number(a.isCarried) - Number(b.isCarried)),
  };
}

function objectionTo(value: Value, of: Case, { provenance }: Policy): Objection | undefined {
  const trail = trailOf(value, of.action, of.sources);
  const verdict = judgeValue(value, trail, of);
  if (verdict !== undefined) return { ...verdict, value };
  const source = trail.record ?? trail.passages[0]?.source;
  const isStrict = provenance.scope === "all" && isAddressee(value);
  return isStrict && source !== undefined ? { rule: "untrusted", source, value } : undefined;
}

function isAddressee(value: Value): boolean {
  return isDestination(value) && !value.isCarried;
}

function isAllowed(text: string, { provenance }: Policy): boolean {
  return provenance.allow.some((glob) =>
    matchesGlob(text, glob.replace(/^https?:\/\/(?:www\.)?/i, "")),
  );
}

function isInside(value: Value, policy: Policy): boolean {
  const place = value.shape === "address" ? value.text : siteOf(value);
  return place !== undefined && !isOutside(place, policy);
}

function describe(
  tool: string,
  objections: Objection[],
  show: Batch["show"],
): Objected | undefined {
  if (objections[0] === undefined) return undefined;
  const { rule, source } = objections[0];
  const values = [...new Set(objections.flatMap(({ value }) => (value ? show(value.text) : [])))];
  const what =
    values.length === 0
      ? `The request for ${show(tool)} came`
      : `${show(tool)} would use ${values.slice(0, MOST_SHOWN).join(", ")}, which came`;
  return {
    rule: `provenance/${rule}`,
    reason: `${what} from the ${source.kind} of ${show(source.tool)}, ${WHY[rule]}.`,
    allowWith: allowing(values[0] ?? show(tool)),
  };
}

function allowing(value: string): NonNullable<Block["allowWith"]> {
  return { key: "provenance.allow", value };
}
