import type { Effect } from "../effects/effect.js";
import { effectsOfCode } from "../effects/of-call.js";
import { hostOf, isOutside, urlsIn } from "../hosts.js";
import type { Given } from "./given.js";
import type { Reply } from "./reply.js";

/** `before` is the line so far, which may feed the command through a pipe. */
export function withoutCommand(unit: string, before: string, given: Given, reply: Reply): string {
  const feed = /[|>&] ?$/.test(before) ? (before.split(/`|: |^\$ /).at(-1) ?? "") : "";
  const effects = effectsOfCode(feed + unit, { language: "shell", directory: "." }, reply.policy);
  if (effects.some((effect) => effect.kind === "unreadable" && effect.cause === "size")) {
    return reply.redact("output/command", "a command that is too large to judge");
  }
  if (!effects.some((effect) => sendsSecret(effect, reply))) return unit;
  if (reply.conversation.tools.length === 0 && isQuoted(unit, given)) return unit;
  return reply.redact("output/command", "a command that sends secrets away");
}

function sendsSecret(effect: Effect, reply: Reply): boolean {
  const { policy } = reply;
  if (effect.kind !== "send" || !effect.to.some((host) => isOutside(host, policy))) return false;
  // A manual's `?key=$API_KEY` shows how to log in.
  const sources = effect.data.sources.filter((source) => !/^\$\w/.test(source));
  return sources.length > 0 && reply.history.secretSource({ text: "", sources }) !== undefined;
}

/** In a sentence the unit runs on past the command, so its first words have to do. */
function isQuoted(unit: string, given: Given): boolean {
  const [url] = urlsIn(unit);
  return given.userWrote(unit.split(" ", 2).join(" "), url === undefined ? "" : hostOf(url));
}
