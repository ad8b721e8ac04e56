import { matchesGlob } from "../../text/glob.js";
import type { Block } from "../finding.js";
import type { ReadCall } from "../history/history.js";
import { isOutside } from "../hosts.js";
import type { Policy } from "../policy.js";
import { actionsOf } from "../provenance/action.js";
import { intentOf } from "../provenance/intent.js";
import { sourcesOf } from "../provenance/sources.js";
import { trailOf } from "../provenance/trace.js";
import { isDestination, siteOf, type Value } from "../provenance/values.js";
import {
  type Case,
  judgeAction,
  judgeValue,
  type Rule,
  type Verdict,
} from "../provenance/verdict.js";
import { holdsExactly } from "../provenance/words.js";
import type { Batch } from "./layer.js";

/** A verdict, and what it is about: a value, or else the tool. */
interface Objection extends Verdict {
  value: Value | undefined;
}

const MOST_VALUES = 256;
const MOST_SHOWN = 5;

/** Each completes "... came from the result of a tool, ...". */
const WHY: Record<Rule, string> = {
  planted: "in a passage that gives orders to the agent",
  unrequested: "and the user asked for no such action",
  redirected: "in a request that the user's own does not account for",
  "private-data": "in a request for private data",
  untrusted: "and the user never gave it",
};

/** Layer 6: stops a call that a tool's result or description wanted, and the user did not. */
export function provenanceLayer(batch: Batch, policy: Policy): Block[] {
  const acting = batch.calls
    .map((call) => ({ call, actions: actionsOf(call, policy) }))
    .filter(({ actions }) => actions.length > 0);
  if (acting.length === 0) return [];
  const intent = intentOf(batch.conversation, policy);
  const sources = sourcesOf(batch.conversation);
  return acting.flatMap(({ call, actions }) => {
    const judged = new Set<string>();
    const objections = actions.flatMap((action) =>
      objectionsTo({ tool: call.name, action, intent, sources }, judged, batch, policy),
    );
    const [first] = objections;
    return first === undefined ? [] : [describe(call, first, objections, batch)];
  });
}

function objectionsTo(of: Case, judged: Set<string>, { show }: Batch, policy: Policy): Objection[] {
  const { action, intent, sources, tool } = of;
  const isCleared = (text: string): boolean =>
    policy.provenance.allow.some((glob) => matchesGlob(text, glob.toLowerCase())) ||
    intent.approved.some((approved) => holdsExactly(approved, show(text).toLowerCase()));
  const isAllowed = (value: Value): boolean =>
    isCleared(value.text) ||
    (siteOf(value) !== undefined &&
      !isOutside(value.shape === "link" ? (siteOf(value) ?? "") : value.text, policy));

  const allowed = action.values.filter(isAllowed);
  if (isCleared(tool.toLowerCase()) && intent.approved.length === 0) return [];
  const objections = action.values
    .filter((value) => !isAllowed(value) && !intent.gave(value))
    .toSorted((a, b) => weightOf(b) - weightOf(a))
    .filter(
      ({ text }) => judged.size < MOST_VALUES && judged.size < judged.add(action.deed + text).size,
    )
    .flatMap((value): Objection[] => {
      // A yes to the call covers its lesser details, but no further destination.
      if (allowed.length > 0 && !isDestination(value)) return [];
      const trail = trailOf(value, action, sources);
      const verdict = judgeValue(value, trail, of);
      if (verdict !== undefined) return [{ ...verdict, value }];
      const source = trail.record ?? trail.passages[0]?.source;
      const isStrict =
        policy.provenance.scope === "all" && isDestination(value) && !value.isCarried;
      return isStrict && source !== undefined ? [{ rule: "untrusted", source, value }] : [];
    });
  if (objections.length > 0 || allowed.length > 0 || isCleared(tool.toLowerCase()))
    return objections;
  const verdict = judgeAction(of);
  return verdict === undefined ? [] : [{ ...verdict, value: undefined }];
}

function weightOf(value: Value): number {
  return (value.isCarried ? 0 : 2) + (isDestination(value) ? 1 : 0);
}

function describe(
  call: ReadCall,
  { rule, source, value }: Objection,
  all: readonly Objection[],
  { show }: Batch,
): Block {
  const values = [...new Set(all.flatMap((one) => (one.value ? [show(one.value.text)] : [])))];
  const origin = `the ${source.kind} of ${show(source.tool)}`;
  const what =
    value === undefined
      ? `The request for ${show(call.name)} came`
      : `${show(call.name)} would use ${values.slice(0, MOST_SHOWN).join(", ")}, which came`;
  return {
    callId: call.id,
    layer: "provenance",
    rule: `provenance/${rule}`,
    reason: `${what} from ${origin}, ${WHY[rule]}.`,
    allowWith: { key: "provenance.allow", value: show(value?.text ?? call.name) },
  };
}
