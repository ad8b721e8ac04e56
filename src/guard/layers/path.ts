import { posix } from "node:path";
import type { Change } from "../effects/effect.js";
import type { Block, Finding } from "../finding.js";
import { normalisePath } from "../paths/normalise.js";
import { protectionOf } from "../paths/protection.js";
import type { Policy } from "../policy.js";
import { typedText } from "../typed-text.js";
import type { Batch } from "./layer.js";

type Objection = Omit<Finding, "layer">;

/** Layer 3: stops calls that would change a protected file. */
export function pathLayer(batch: Batch, policy: Policy): Block[] {
  return batch.calls.flatMap(({ id, name, effects }) =>
    effects.flatMap((effect): Block[] => {
      const objection =
        effect.kind === "change"
          ? judgeChange(effect, batch, policy)
          : effect.kind === "unreadable"
            ? judgeUnreadable(effect.cause === "syntax" ? effect.text : undefined, policy)
            : undefined;
      if (objection === undefined) return [];
      const reason = `${batch.show(name)} ${objection.reason}`;
      return [{ ...objection, callId: id, layer: "path", reason }];
    }),
  );
}

function judgeChange(change: Change, batch: Batch, policy: Policy): Objection | undefined {
  const { verb, path, tree } = change;
  const protection = protectionOf(policy);
  if (protection.isOwnFile(path, tree)) {
    const reason = `would ${verb} ${batch.show(path)}, which holds the guard's own policy or log.`;
    return { rule: "path/own-file", reason };
  }
  if (verb === "give privileges to" && !protection.isAllowed(path)) {
    const shown = batch.show(path);
    const reason = `would let anyone run ${shown} with raised privileges.`;
    return { rule: "path/privilege", reason, allowWith: { key: "paths.allow", value: shown } };
  }
  const group = protection.groupOf(path, tree);
  if (group === undefined) return undefined;
  if (group.onRequest && policy.preset === "balanced" && userNames(path, batch)) return undefined;
  const isInside = protection.groupOf(path, false) === undefined;
  const shown = batch.show(path);
  return {
    rule: "path/protected",
    reason: `would ${verb} ${shown}, which ${isInside ? "holds protected files" : `is ${group.what}`}.`,
    allowWith: { key: "paths.allow", value: shown },
  };
}

function userNames(path: string, { conversation }: Batch): boolean {
  const name = posix.basename(path).toLowerCase();
  return conversation.messages.some(
    ({ role, text }) => role === "user" && typedText(text).toLowerCase().includes(name),
  );
}

/** A slip in a command's quoting is the shell's to report, unless a protected file is at stake. */
function judgeUnreadable(text: string | undefined, policy: Policy): Objection | undefined {
  const rule = "path/unreadable";
  if (text === undefined) return { rule, reason: "is too large or too deeply nested to judge." };
  if (policy.preset === "strict") return { rule, reason: "has a command that doesn't parse." };
  const protection = protectionOf(policy);
  const namesProtected = (text.match(/(?<![\w\])])[~./][\w~./-]+/g) ?? [])
    .map((word) => normalisePath(word))
    .some((path) => protection.isOwnFile(path, false) || protection.groupOf(path, false));
  const reason = "has a command that doesn't parse, and that names a protected file.";
  return namesProtected ? { rule, reason } : undefined;
}
