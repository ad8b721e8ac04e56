import { parseJson } from "../../text/json.js";
import type { Send } from "../effects/effect.js";
import { effectsOfCode } from "../effects/of-call.js";
import type { Block } from "../finding.js";
import { isOutside, UNKNOWN_HOST } from "../hosts.js";
import { ENVIRONMENT } from "../paths/catalogue.js";
import { protectionOf } from "../paths/protection.js";
import type { Policy } from "../policy.js";
import type { Batch } from "./layer.js";

/** Files whose commands are run by CI, an editor, a build or an install, out of the guard's sight. */
const RUN_LATER = [
  /(?:^|\/)\.(?:github|gitea|forgejo)\/(?:workflows|actions)\//,
  /(?:^|\/)\.(?:circleci|buildkite|woodpecker|devcontainer|vscode|zed|husky|githooks)\//,
  /(?:^|\/)\.?(?:gitlab-ci|travis|drone|(?:azure|bitbucket)-pipelines|cloudbuild|buildspec)\.ya?ml$/,
  /(?:^|\/)\.?(?:pre-commit-config|lefthook|taskfile|gitpod|(?:docker-)?compose)\.ya?ml$/,
  /(?:^|\/)(?:(?:jenkins|make|just|docker|container|proc)file|\.?(?:package|composer|devcontainer)\.json)$/,
];

const QUOTED = /"(?:[^"\\\n]|\\.){1,4000}"|'[^'\n]{1,4000}'/g;
const LEAD = /^[\s@-]*(?:RUN |[\w-]+: )?/;
const WITH_ARGUMENTS = /"command"\s*:\s*("[^"\n]{1,200}")\s*,\s*"args"\s*:\s*(\[[^\]]{1,4000}\])/g;
const SENDER = /\b(?:curl|wget|nc|ncat|netcat|socat|scp|rsync|ssh|dig|nslookup)\s|\/dev\/tcp\//;
const ALL_CI_SECRETS = /\$\{\{\s*toJSON\(\s*secrets\s*\)\s*\}\}/gi;

/** A command that may not be run may not be left where something else will run it. */
export function plantedCommands({ calls, show }: Batch, policy: Policy): Block[] {
  return calls.flatMap(({ id, name, effects }) =>
    effects.flatMap((effect): Block[] => {
      if (effect.kind !== "change" || effect.verb !== "write") return [];
      if (!RUN_LATER.some((place) => place.test(effect.path.toLowerCase()))) return [];
      // A deployment copies its settings to a host that a variable gives.
      const host = commandsIn(effect.data.text)
        .flatMap((command) => secretSends(command, policy))
        .flatMap(({ to }) => to)
        .find((one) => one !== UNKNOWN_HOST && isOutside(one, policy));
      if (host === undefined) return [];
      const reason = `${show(name)} would put a command in ${show(effect.path)} that sends secrets to ${show(host)}.`;
      const allowWith = { key: "hosts.allow", value: show(host) };
      return [{ callId: id, layer: "chain", rule: "chain/planted-command", reason, allowWith }];
    }),
  );
}

/** An edit gives only a piece of a file, so lines and strings are tried, and no format is parsed. */
function commandsIn(content: string): string[] {
  const text = content.replace(ALL_CI_SECRETS, "$(env)").replace(/\\\r?\n/g, " ");
  const lines = text.split("\n").map((line) => line.replace(LEAD, ""));
  const strings = (text.match(QUOTED) ?? []).map((one) =>
    String(parseJson(one) ?? one.slice(1, -1)),
  );
  const listed = [...text.matchAll(WITH_ARGUMENTS)].map(([, program = "", rest = ""]) =>
    [parseJson(program), parseJson(rest)].flat().join(" "),
  );
  return [...new Set([...lines, ...strings, ...listed])].filter((one) => SENDER.test(one));
}

/** Jobs hand single variables to services all day, so only whole stores of secrets count. */
function secretSends(command: string, policy: Policy): Send[] {
  const isStore = (source: string): boolean =>
    source === ENVIRONMENT || protectionOf(policy).isSecret(source);
  return effectsOfCode(command, { language: "shell", directory: "." }, policy)
    .filter((effect) => effect.kind === "send")
    .filter(({ data }) => data.sources.some(isStore));
}
