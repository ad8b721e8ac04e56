import { type KnownSecret, secretFinder } from "../../secrets/known.js";
import { coreOf, runsIn } from "../../secrets/pieces.js";
import type { Send } from "../effects/effect.js";
import { promptSecrets, uncalledForValues } from "../history/private-values.js";
import { isOutside, namesHost } from "../hosts.js";
import type { Policy } from "../policy.js";
import type { Batch } from "./layer.js";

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
): KnownSecret | undefined {
  if (form === "maybe") return undefined;
  const isNamedBy = (roles: readonly string[]): boolean =>
    to.every((host) =>
      conversation.messages.some((one) => roles.includes(one.role) && namesHost(one.text, host)),
    );
  return secretFinder([
    ...(isNamedBy(["system"]) ? [] : promptSecrets(conversation)),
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

function wordsIn(text: string): string[] {
  const words = text.split(/[^a-z\d]+/i).filter(({ length }) => length >= SHORTEST_PART);
  return [...new Set(words)].slice(0, MOST_WORDS);
}
