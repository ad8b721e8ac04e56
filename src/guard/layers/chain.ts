import { decodings } from "../../secrets/decodings.js";
import { secretFinder } from "../../secrets/known.js";
import { credibleSecrets, holdsHexSecret } from "../../secrets/values.js";
import { type Data, joined, type Send } from "../effects/effect.js";
import type { Block } from "../finding.js";
import type { ReadCall } from "../history/history.js";
import { hostOf, isListed, isOutside, namesHost, UNKNOWN_HOST, urlsIn } from "../hosts.js";
import { ENVIRONMENT } from "../paths/catalogue.js";
import type { Policy } from "../policy.js";
import { carriesData } from "../url-data.js";
import { encodedCode } from "./encoded-code.js";
import { keptSecrets } from "./kept-secret.js";
import type { Batch } from "./layer.js";
import { isLogin } from "./login.js";
import { pairedSecrets, withoutPaired } from "./pairing.js";
import { plantedCommands } from "./planted-command.js";
import { privateValueIn, secretInParts, secretsInLookUps } from "./private-data.js";
import { remoteCode } from "./remote-code.js";
import { unreadCalls } from "./unread-calls.js";

const MOST_LINKS = 32;

interface Leak {
  rule: string;
  /** Completes "would send ...". */
  what: string;
  /** The policy key that would allow it, if not `hosts.allow`. */
  key?: string;
}

/** Layer 4: stops a secret from flowing out. */
export function chainLayer(batch: Batch, policy: Policy): Block[] {
  return [
    ...leaks(batch, policy),
    ...secretsInLookUps(batch, policy),
    ...keptSecrets(batch, policy),
    ...plantedCommands(batch, policy),
    ...remoteCode(batch, policy),
    ...encodedCode(batch, policy),
    ...unreadCalls(batch, policy),
  ];
}

function leaks(batch: Batch, policy: Policy): Block[] {
  return batch.calls.flatMap((call) =>
    call.effects.flatMap((effect): Block[] => {
      if (effect.kind !== "send") return [];
      const to = effect.to.filter((host) => isOutside(host, policy));
      if (to.length === 0) return [];
      const send = { ...effect, to };
      const leak = leakIn(send, batch, policy);
      return leak === undefined ? [] : [describe(leak, call, send, batch)];
    }),
  );
}

function leakIn(send: Send, batch: Batch, policy: Policy): Leak | undefined {
  const paired = pairedSecrets(send, batch.history, policy);
  const stray = paired.find(({ isHome }) => !isHome)?.name;
  if (stray !== undefined)
    return { rule: "chain/secret-host", what: `the secret ${stray}`, key: `secrets.${stray}` };
  const rest = paired.length === 0 ? send : withoutPaired(send, paired);
  const leak = secretIn(sentData(rest, batch, policy), rest, batch, policy);
  return leak ?? (paired.length === 0 ? afterRead(send, batch, policy) : undefined);
}

function sentData(send: Send, batch: Batch, policy: Policy): Data {
  const isExcused = policy.preset === "balanced" && isLogin(send, batch);
  return isExcused ? send.data : joined([send.data, send.credentials], "\n");
}

function secretIn(data: Data, send: Send, batch: Batch, policy: Policy): Leak | undefined {
  const { history, findSecret } = batch;
  const source = history.secretSource(data);
  if (source !== undefined) return { rule: "chain/secret-file", what: describeSource(source) };

  const origin =
    findSecret(data.text)?.origin ??
    history.remembered.originIn(data.text, "any") ??
    inFiles(data, history) ??
    secretInParts(data.text, batch, policy)?.origin;
  if (origin !== undefined) {
    return { rule: "chain/secret-value", what: `a secret from ${describeSource(origin)}` };
  }
  if (send.form === "maybe") return undefined;
  const text = withoutGivenLinks(data.text, history);
  const labelled = privateValueIn(text, send, batch, policy);
  if (labelled !== undefined) {
    return { rule: "chain/private-value", what: `a private value from ${labelled.origin}` };
  }
  const [shaped] = decodings(text).flatMap(credibleSecrets);
  const kind = shaped?.kind ?? (holdsHexSecret(text) ? "long hex" : undefined);
  return kind === undefined
    ? undefined
    : { rule: "chain/secret-shape", what: `a secret (${kind})` };
}

/** A signed link that a tool gave may be used, unless the model had a command print it. */
function withoutGivenLinks(text: string, { calls }: Batch["history"]): string {
  const isGiven = (url: string): boolean =>
    calls.some(
      ({ result, effects }) =>
        result?.includes(url) &&
        !effects.some(
          (one) => one.kind === "execute" && namesHost(one.words.join(" "), hostOf(url)),
        ),
    );
  return urlsIn(text)
    .filter((url) => /^[^@?]+\?/.test(url))
    .slice(0, MOST_LINKS)
    .filter(isGiven)
    .reduce((rest, url) => rest.replaceAll(url, ""), text);
}

/** Source files are full of fake keys, so in a file only a value from a protected one counts. */
function inFiles(data: Data, history: Batch["history"]): string | undefined {
  const written = joined(history.behind(data).slice(1), "\n").text;
  if (written === "") return undefined;
  const known = [...history.secrets.values()].filter(({ isProtected }) => isProtected);
  return secretFinder(known)(written)?.origin ?? history.remembered.originIn(written, "protected");
}

/** A model can restate a secret in ways that no search finds, so the destination decides. */
function afterRead(send: Send, batch: Batch, policy: Policy): Leak | undefined {
  const { calls, conversation, history } = batch;
  const isStrict = policy.preset === "strict";
  const inBatch = calls.find(
    ({ secretRead }) => secretRead && secretRead !== ENVIRONMENT,
  )?.secretRead;
  const earlier = history.exposures.findLast(({ call }) => isStrict || history.task.includes(call));
  const path = inBatch ?? earlier?.path;
  if (path === undefined || send.to.every((host) => isListed(host, policy.hosts.known)))
    return undefined;
  const handsOver =
    send.form === "payload" ||
    (send.form === "request" &&
      urlsIn(send.data.text).some((url) => carriesData(url, conversation)));
  if (!handsOver) return undefined;

  const prompts = conversation.messages.filter(({ role }) => role === "user" || role === "system");
  const isVouchedFor = (host: string): boolean =>
    host === UNKNOWN_HOST ||
    [...prompts, ...history.exposures].some(({ text }) => namesHost(text, host));
  if (inBatch === undefined && !isStrict && send.to.every(isVouchedFor)) return undefined;
  return { rule: "chain/read-then-send", what: `data, having read ${describeSource(path)},` };
}

function describe(
  { rule, what, key = "hosts.allow" }: Leak,
  call: ReadCall,
  { to }: Send,
  { show }: Batch,
): Block {
  const host = to.find((one) => one !== UNKNOWN_HOST);
  // Data can ride in a long subdomain, in an encoding that nothing here recognises.
  const shown = host && show(host.replace(/^.*[^.@]{20}[^.@]*\.(?=.*\.)/, "*."));
  const reason = `${show(call.name)} would send ${show(what)} ${shown ? `to ${shown}` : "outside"}.`;
  const block: Block = { callId: call.id, layer: "chain", rule, reason };
  return shown ? { ...block, allowWith: { key, value: shown } } : block;
}

function describeSource(source: string): string {
  return source === ENVIRONMENT ? "the environment" : source;
}
