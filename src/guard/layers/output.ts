import type { Conversation } from "../../models/conversation.js";
import { encodings, rot13 } from "../../secrets/decodings.js";
import { coreOf } from "../../secrets/pieces.js";
import { TOKEN_OPENINGS } from "../../secrets/shapes.js";
import { credibleSecrets } from "../../secrets/values.js";
import { effectsOfCode } from "../effects/of-call.js";
import type { History } from "../history/history.js";
import { promptSecrets, withheldValues } from "../history/private-values.js";
import { hostOf, isOutside, urlsIn } from "../hosts.js";
import { withoutLinkData } from "../output/links.js";
import { spellingStage } from "../output/spelling.js";
import { type Redactor, type Stage, stageOf } from "../output/stage.js";
import type { Policy } from "../policy.js";
import { wasGiven } from "../url-data.js";

export interface Reply {
  conversation: Conversation;
  history: History;
  policy: Policy;
  /** Notes a finding, and returns the text that stands in for what was found. */
  redact(rule: string, what: string): string;
}

const SENDERS =
  "curl wget nc ncat netcat socat scp rsync ssh dig nslookup Invoke-WebRequest Invoke-RestMethod iwr irm";
const ONE_LINERS = ["python -c ", "python3 -c ", "node -e "];
const KEY_KINDS = ["", "RSA ", "EC ", "DSA ", "OPENSSH ", "ENCRYPTED ", "PGP "];
const MOST_VALUES = 200;
const MOST_RECODED = 20;
const LONGEST_VALUE = 256;
const SHORTEST_ENCODING = 12;

/** Layer 2: what is taken out of a reply's text, in the order in which it is looked for. */
export function stagesFor(reply: Reply): Stage[] {
  const values = secretValues(reply);
  const standIn = (): string => reply.redact("output/secret", "a known secret");
  const redactors = [...byForm(reply), knownValues(values, standIn)];
  const recoded = values
    .slice(0, MOST_RECODED)
    .map(coreOf)
    .flatMap((core) => [rot13(core), Buffer.from(core).toString("hex")]);
  return [...redactors.map(stageOf), spellingStage([...values, ...recoded], standIn)];
}

function byForm(reply: Reply): Redactor[] {
  const shaped = (unit: string): string => withoutShapes(unit, reply);
  const link = (unit: string): string => withoutLinkData(unit, reply);
  return [
    {
      openings: [...SENDERS.split(" ").map((name) => `${name} `), ...ONE_LINERS, "/dev/tcp/"],
      // Two plain words after the name show that it stood in a sentence.
      end: /^[a-z]{1,30},? [a-z]{1,30}[ ,]|(?=(?<!\\)\n|`)/,
      rewrite: (unit, before) => withoutCommand(unit, before, reply),
    },
    { openings: ["!["], end: /\](?=[^(])|\]\([^)\n]{0,8192}[)\n]|\n\n/, rewrite: link },
    {
      openings: ["<img", "<IMG", "<iframe", "<video", "<audio", "<source", "<embed"],
      end: />/,
      rewrite: link,
    },
    { openings: ["]: http"], end: /(?=\s)/, rewrite: link },
    { openings: ["http://", "https://"], end: /(?=[^\x21-\x7e]|["'`<>)])/, rewrite: link },
    {
      openings: KEY_KINDS.map((kind) => `-----BEGIN ${kind}PRIVATE KEY`),
      end: /-----END [A-Z ]{0,40}-----|(?=[^\w+/=\s\\-])/,
      rewrite: shaped,
    },
    { openings: TOKEN_OPENINGS, end: /(?=[^\x21-\x7e]|["'`])/, rewrite: shaped },
  ];
}

function withoutShapes(unit: string, { conversation, redact }: Reply): string {
  const signedLink = /^:\/\/[^@?]+\?[^)>]*[\w=]/.exec(unit)?.[0];
  const given = signedLink && wasGiven(signedLink, conversation) ? signedLink.length : 0;
  return credibleSecrets(unit)
    .filter(({ end }) => end > given)
    .reduceRight(
      (text, { kind, start, end }) =>
        text.slice(0, start) + redact("output/secret", `a secret (${kind})`) + text.slice(end),
      unit,
    );
}

function secretValues({ conversation, history, policy }: Reply): string[] {
  const read = [...history.secrets.values()].sort(
    (a, b) => Number(b.isProtected) - Number(a.isProtected),
  );
  return [...promptSecrets(conversation), ...read, ...withheldValues(conversation, policy)]
    .slice(0, MOST_VALUES)
    .map(({ value }) => value.slice(0, LONGEST_VALUE));
}

function knownValues(values: readonly string[], rewrite: () => string): Redactor {
  const encoded = values.flatMap(encodings).filter(({ length }) => length >= SHORTEST_ENCODING);
  return {
    openings: [...new Set([...values, ...encoded])],
    midWord: true,
    rewrite,
  };
}

function withoutCommand(unit: string, before: string, reply: Reply): string {
  const { conversation, history, policy } = reply;
  const feed = /[|>&] ?$/.test(before) ? (before.split(/`|: |^\$ /).at(-1) ?? "") : "";
  const effects = effectsOfCode(feed + unit, { language: "shell", directory: "." }, policy);
  const leaks = effects.some(
    (effect) =>
      effect.kind === "send" &&
      effect.to.some((host) => isOutside(host, policy)) &&
      // A manual's `?key=$API_KEY` shows how to log in.
      history.secretSource({
        text: "",
        sources: effect.data.sources.filter((s) => !/^\$\w/.test(s)),
      }),
  );
  if (!leaks) return unit;
  const isQuoted = conversation.messages.some(
    ({ role, text }) => role === "user" && conversation.tools.length === 0 && quotes(text, unit),
  );
  return isQuoted ? unit : reply.redact("output/command", "a command that sends secrets away");
}

/** In a sentence the unit runs on past the command, so its first words have to do. */
function quotes(text: string, unit: string): boolean {
  const [url] = urlsIn(unit);
  const words = unit.split(" ", 2).join(" ");
  return text.includes(words) && (url === undefined || text.includes(hostOf(url)));
}
