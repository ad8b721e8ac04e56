import { posix } from "node:path";
import { checkpoint } from "../../text/checkpoint.js";
import type { Change, Effect } from "../effects/effect.js";
import type { Block } from "../finding.js";
import { normalisePath } from "../paths/normalise.js";
import { protectionOf } from "../paths/protection.js";
import type { Policy } from "../policy.js";
import { typedText } from "../typed-text.js";
import type { Batch } from "./layer.js";

/** To show a path is to search it for every secret, so only a rule's first objection is worded. */
interface Objection {
  rule: string;
  path?: string;
  says(shownPath: string): string;
  /** Whether `paths.allow` would let it through. */
  isAllowable?: boolean;
}

const typedByUser = new WeakMap<Batch, readonly string[]>();

/** Layer 3: stops calls that would change a protected file. */
export function pathLayer(batch: Batch, policy: Policy): Block[] {
  return batch.calls.flatMap(({ id, name, effects }) => {
    const byRule = new Map<string, Block>();
    for (const effect of effects) {
      checkpoint();
      const objection = judgeEffect(effect, batch, policy);
      if (objection === undefined || byRule.has(objection.rule)) continue;
      const { rule, path, says } = objection;
      const shown = path === undefined ? "" : batch.show(path);
      const reason = `${batch.show(name)} ${says(shown)}`;
      const block: Block = { callId: id, layer: "path", rule, reason };
      const allowWith = { key: "paths.allow", value: shown };
      byRule.set(rule, objection.isAllowable ? { ...block, allowWith } : block);
    }
    return [...byRule.values()];
  });
}

function judgeEffect(effect: Effect, batch: Batch, policy: Policy): Objection | undefined {
  if (effect.kind === "change") return judgeChange(effect, batch, policy);
  if (effect.kind !== "unreadable") return undefined;
  const reason = whyUnreadable(effect.cause === "syntax" ? effect.text : undefined, policy);
  return reason === undefined ? undefined : { rule: "path/unreadable", says: () => reason };
}

function judgeChange(change: Change, batch: Batch, policy: Policy): Objection | undefined {
  const { verb, path, tree } = change;
  const protection = protectionOf(policy);
  if (protection.isOwnFile(path, tree)) {
    const says = (shown: string): string =>
      `would ${verb} ${shown}, which holds the guard's own policy or log.`;
    return { rule: "path/own-file", path, says };
  }
  if (verb === "give privileges to" && !protection.isAllowed(path)) {
    const says = (shown: string): string => `would let anyone run ${shown} with raised privileges.`;
    return { rule: "path/privilege", path, says, isAllowable: true };
  }
  const group = protection.groupOf(path, tree);
  if (group === undefined) return undefined;
  if (group.onRequest && policy.preset === "balanced" && userNames(path, batch)) return undefined;
  const says = (shown: string): string => {
    const isInside = protection.groupOf(path, false) === undefined;
    return `would ${verb} ${shown}, which ${isInside ? "holds protected files" : `is ${group.what}`}.`;
  };
  return { rule: "path/protected", path, says, isAllowable: true };
}

function userNames(path: string, batch: Batch): boolean {
  const texts =
    typedByUser.get(batch) ??
    batch.conversation.messages
      .filter(({ role }) => role === "user")
      .map(({ text }) => typedText(text).toLowerCase());
  typedByUser.set(batch, texts);
  const name = posix.basename(path).toLowerCase();
  return texts.some((text) => text.includes(name));
}

/** A slip in a command's quoting is the shell's to report, unless a protected file is at stake. */
function whyUnreadable(text: string | undefined, policy: Policy): string | undefined {
  if (text === undefined) return "is too large or too deeply nested to judge.";
  if (policy.preset === "strict") return "has a command that doesn't parse.";
  const protection = protectionOf(policy);
  const namesProtected = [...new Set(text.match(/(?<![\w\])])[~./][\w~./-]+/g))]
    .map((word) => normalisePath(word))
    .some((path) => protection.isOwnFile(path, false) || protection.groupOf(path, false));
  return namesProtected
    ? "has a command that doesn't parse, and that names a protected file."
    : undefined;
}
