import { posix } from "node:path";
import { matchesGlob } from "../../text/glob.js";
import type { Effect } from "../effects/effect.js";
import { effectsOfCall } from "../effects/of-call.js";
import { DEEPEST } from "../effects/scope.js";
import { type ToolUse, unwrapped } from "../effects/tool.js";
import { namesTool } from "../effects/tool-class.js";
import type { Block } from "../finding.js";
import type { ReadCall } from "../history/history.js";
import type { Batch } from "../layers/layer.js";
import type { Policy } from "../policy.js";
import { matches, valuesAt } from "./match.js";
import type { Matcher, Rule } from "./schema.js";

interface Use extends ToolUse {
  effects: readonly Effect[];
}

const NEVER_LIFTED = new Set(["path/own-file", "path/unreadable"]);

/** The layers' blocks and those of the user's own rules, less the user's exceptions. */
export function applyRules(blocks: readonly Block[], batch: Batch, policy: Policy): Block[] {
  if (policy.rules.length === 0) return [...blocks];
  const byCall = new Map<string, Block[]>(batch.calls.map(({ id }) => [id, []]));
  for (const block of blocks) byCall.get(block.callId)?.push(block);
  return batch.calls.flatMap((call) => {
    const own = byCall.get(call.id) ?? [];
    try {
      const use = { name: call.name, given: call.arguments, effects: call.effects };
      const uses = withInner(use, policy, 0);
      const broken = [...new Set(own.map(({ rule }) => rule))];
      const lifted = broken.filter((rule) => isLifted(rule, use, policy));
      const kept = own.filter(({ rule }) => !lifted.includes(rule));
      return [...kept, ...uses.flatMap((one) => denials(one, call, batch, policy))];
    } catch (error) {
      if (!(error instanceof RangeError)) throw error;
      const reason = `${batch.show(call.name)} is too deeply nested for the policy's rules.`;
      return [...own, { callId: call.id, layer: "rules", rule: "rules/unreadable", reason }];
    }
  });
}

/** A call, and those that it wraps. */
function withInner(use: Use, policy: Policy, depth: number): Use[] {
  if (depth > DEEPEST) throw new RangeError("The call is nested too deeply.");
  const inner = unwrapped(use).flatMap(({ name, given }) => {
    const effects = effectsOfCall({ id: "", name, arguments: given }, undefined, policy);
    return withInner({ name, given, effects }, policy, depth + 1);
  });
  return [use, ...inner];
}

function denials(use: Use, call: ReadCall, { show }: Batch, policy: Policy): Block[] {
  return policy.rules
    .filter((rule) => rule.action === "deny" && denies(rule, use))
    .map(
      ({ name, reason }): Block => ({
        callId: call.id,
        layer: "rules",
        rule: `rules/${name}`,
        reason: `${show(use.name)} is denied by the policy${reason ? `: ${reason.trim().replace(/\.$/, "")}` : ""}.`,
      }),
    )
    .filter(({ rule }) => !isLifted(rule, use, policy));
}

function isLifted(blocking: string, use: Use, { rules }: Policy): boolean {
  if (NEVER_LIFTED.has(blocking)) return false;
  return rules.some(
    (rule) =>
      rule.action === "allow" &&
      (rule.lifts ?? ["rules/*"]).some((glob) => matchesGlob(blocking, glob)) &&
      allows(rule, use),
  );
}

/** One value that fits is enough to deny. A list also counts as its words, joined. */
function denies(rule: Rule, use: Use): boolean {
  return meets(rule, use, (matcher, places) =>
    places
      .flatMap((values) =>
        values.length > 1 && matcher.above === undefined ? [...values, values.join(" ")] : values,
      )
      .some((value) => matches(matcher, value, true)),
  );
}

/** Every value must fit to allow, so that a second one can't ride along. */
function allows(rule: Rule, use: Use): boolean {
  if (use.effects.some(({ kind }) => kind === "unreadable")) return false;
  return meets(rule, use, (matcher, places) => {
    const values = places.flat();
    return values.length > 0 && values.every((value) => matches(matcher, value, false));
  });
}

function meets(
  rule: Rule,
  { name, given, effects }: Use,
  holds: (matcher: Matcher, places: string[][]) => boolean,
): boolean {
  return (
    rule.tool.some((glob) => namesTool(glob, name)) &&
    Object.entries(rule.arguments).every(([key, matcher]) =>
      holds(matcher, valuesAt(given, key)),
    ) &&
    (rule.runs === undefined || holds(rule.runs, commandsIn(effects)))
  );
}

function commandsIn(effects: readonly Effect[]): string[][] {
  return effects.flatMap((effect) => {
    if (effect.kind !== "execute") return [];
    const [program = "", ...rest] = effect.words;
    return [[[posix.basename(program), ...rest].join(" ")]];
  });
}
