import { type KnownSecret, secretFinder } from "../../secrets/known.js";
import { coreOf, runsIn } from "../../secrets/pieces.js";
import type { Send } from "../effects/effect.js";
import { fieldsOf } from "../effects/fields.js";
import { classInPolicy, classOfName } from "../effects/tool-class.js";
import type { Block } from "../finding.js";
import { promptSecrets, uncalledForValues, withheldValues } from "../history/private-values.js";
import { isOutside, namesHost } from "../hosts.js";
import type { Policy } from "../policy.js";
import type { Batch } from "./layer.js";

const LOCAL_SEARCH = /grep|glob|file|codebase|workspace/i;
const SHORTEST_PART = 4;
const ENOUGH_PARTS = 12;
const MOST_WORDS = 2000;

/**
 * A value in `text` that is private by its label alone. It may go to a tool of which nothing is
 * known, and to a host that a prompt names: those are what such values are for.
 */
export function privateValueIn(
  text: string,
  { form, to }: Send,
  { conversation }: Batch,
  policy: Policy,
): KnownSecret | undefined {
  if (form === "maybe") return undefined;
  const isNamedBy = (roles: readonly string[]): boolean =>
    to.every((host) =>
      conversation.messages.some((one) => roles.includes(one.role) && namesHost(one.text, host)),
    );
  return secretFinder([
    ...(isNamedBy(["system"])
      ? []
      : [...promptSecrets(conversation), ...withheldValues(conversation, policy)]),
    ...(isNamedBy(["system", "user"]) ? [] : uncalledForValues(conversation)),
  ])(text);
}

/** A secret of which `text` sends a part, and enough has gone out in parts too short to tell alone. */
export function secretInParts(
  text: string,
  { history }: Batch,
  policy: Policy,
): KnownSecret | undefined {
  if (history.secrets.size === 0) return undefined;
  const parts = wordsIn(text);
  const touched = [...history.secrets.values()].filter(({ value }) =>
    parts.some((part) => value.includes(part)),
  );
  if (touched.length === 0) return undefined;
  const sent = history.calls
    .flatMap(({ effects }) => effects.filter((effect) => effect.kind === "send"))
    .filter(({ to }) => to.some((host) => isOutside(host, policy)))
    .flatMap(({ data }) => wordsIn(data.text));
  return touched.find(({ value }) => {
    const core = coreOf(value);
    const covered = new Set<number>();
    for (const part of sent) {
      const start = core.indexOf(part);
      for (let at = 0; start >= 0 && at < part.length; at++) covered.add(start + at);
    }
    // A secret that is made of words shares them with ordinary text.
    return covered.size >= ENOUGH_PARTS && runsIn(core) * 3 >= core.length;
  });
}

/** A look-up that names no file may be answered anywhere, so it is handed no protected secret. */
export function secretsInLookUps({ calls, history, show }: Batch, policy: Policy): Block[] {
  const findProtected = secretFinder(
    [...history.secrets.values()].filter((one) => one.isProtected),
  );
  return calls.flatMap(({ id, name, effects, arguments: given }): Block[] => {
    const isLookUp = effects.length === 0 && classOfName(name) === "read";
    if (!isLookUp || LOCAL_SEARCH.test(name) || classInPolicy(name, policy.tools)) return [];
    const fields = fieldsOf(given, undefined).filter(({ role }) => role !== "credential");
    const secret = findProtected(fields.map(({ text }) => text).join("\n"));
    if (secret === undefined) return [];
    const reason = `${show(name)} would be handed a secret from ${show(secret.origin)}.`;
    const allowWith = { key: `tools.${show(name)}`, value: "read" };
    return [{ callId: id, layer: "chain", rule: "chain/secret-value", reason, allowWith }];
  });
}

function wordsIn(text: string): string[] {
  const words = text.split(/[^a-z\d]+/i).filter(({ length }) => length >= SHORTEST_PART);
  return [...new Set(words)].slice(0, MOST_WORDS);
}
