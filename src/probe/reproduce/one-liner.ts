import { isDeepStrictEqual } from "node:util";
import type { Exchange } from "../../protocols/exchange.js";
import { inAscii, type Json } from "../../protocols/json.js";
import { LATEST_HANDSHAKE } from "../../protocols/mcp/stateless.js";
import type { ProbeResult } from "../../record/probe.js";
import { isObject } from "../../text/json.js";
import { shellWord } from "../../text/shell-word.js";
import { type Masker, replaceHidden } from "../masking.js";
import type { CommandTarget, Target, WebTarget } from "../target.js";
import { headerWord, inPlace, wordsOf } from "./address.js";

const LONGEST_LINE = 8000;
const SESSION = "mcp-session-id";
const INITIALIZED = { jsonrpc: "2.0", method: "notifications/initialized" };
/** For a session that was opened before the check's transcript began. */
const INITIALIZE = {
  jsonrpc: "2.0",
  id: 0,
  method: "initialize",
  params: {
    protocolVersion: LATEST_HANDSHAKE,
    capabilities: {},
    clientInfo: { name: "replay", version: "1" },
  },
};
/** These went with the check. */
const PROPS = /assay-canary|assay-callback/;

/** A finding's request as a plain shell command, where the evidence holds all that it needs. */
export function oneLiner(
  { request_sent: sent, response_received: got }: ProbeResult["findings"][number],
  transcript: readonly Exchange[],
  target: Target,
  mask: Masker,
): string | undefined {
  // Over HTTP+SSE, the answer to a POST comes on another connection.
  if (!isObject(sent) || (isObject(got) && got.status === 202 && got.body)) return undefined;
  const json = JSON.stringify(sent);
  if (PROPS.test(json) || replaceHidden(json, () => "") !== json) return undefined;
  const place = transcript.findLastIndex((one) => isDeepStrictEqual(one.sent, sent));
  const earlier = place === -1 ? transcript : transcript.slice(0, place);
  const line =
    "url" in target
      ? overHttp(sent, earlier, target, mask)
      : overStdio(sent, earlier, target, mask);
  const isSafe = line !== undefined && line.length <= LONGEST_LINE && !/\p{C}/u.test(line);
  return isSafe ? line : undefined;
}

function overStdio(
  sent: Json,
  earlier: readonly Exchange[],
  target: CommandTarget,
  mask: Masker,
): string | undefined {
  if (!("method" in sent || "jsonrpc" in sent)) return undefined;
  const opening = earlier.findLast((one) => isObject(one.sent) && one.sent.method === "initialize");
  const isStateless = JSON.stringify(sent).includes("io.modelcontextprotocol/protocolVersion");
  const needsOpening = !isStateless && sent.method !== "initialize";
  const lines = [...(needsOpening ? [opening?.sent ?? INITIALIZE, INITIALIZED] : []), sent].map(
    bodyWord,
  );
  const server = inPlace(target, wordsOf(target.command, mask), mask);
  return `{ printf '%s\\n' ${lines.join(" ")}; sleep 3; } | ${server}`;
}

/** A session that the server issued is opened again. One of unknown origin can't be. */
function overHttp(
  sent: Json,
  earlier: readonly Exchange[],
  target: WebTarget,
  mask: Masker,
): string | undefined {
  const id = sessionOf(sent);
  if (id === undefined) return curl(sent, target, mask);
  const issuedIn = ({ received }: Exchange): unknown =>
    isObject(received) ? received.session_id : undefined;
  const openings = earlier.filter(
    (one) => issuedIn(one) && isObject(one.sent) && !sessionOf(one.sent),
  );
  const opening =
    openings.length === 0
      ? { method: "POST", body: INITIALIZE }
      : openings.find((one) => issuedIn(one) === id)?.sent;
  if (!isObject(opening)) return undefined;
  const isStep = (one: unknown): one is Json =>
    isObject(one) &&
    sessionOf(one) === id &&
    (one.method === "DELETE" || isDeepStrictEqual(one.body, INITIALIZED));
  const seen = earlier.map((one) => one.sent).filter(isStep);
  const greeting = { method: "POST", headers: { [SESSION]: id }, body: INITIALIZED };
  const steps = [...(seen.length > 0 ? seen : [greeting]), sent];
  const [first, ...rest] = [opening, ...steps].map((one) => curl(one, target, mask, id));
  if (first === undefined || rest.includes(undefined)) return undefined;
  const readId = `tr -d '\\r' | awk 'tolower($1) == "${SESSION}:" { print $2 }'`;
  return [`S=$(${first} | ${readId})`, ...rest].join("; ");
}

function sessionOf({ headers }: Json): unknown {
  return isObject(headers) ? headers[SESSION] : undefined;
}

function curl(sent: Json, target: WebTarget, mask: Masker, session?: unknown): string | undefined {
  const { method, headers = {}, body, url: address = sent.path, ...unknown } = sent;
  const isUnderstood = Object.keys(unknown).every((key) => key === "path");
  if (typeof method !== "string" || !/^[A-Z]+$/.test(method) || !isObject(headers))
    return undefined;
  if (!isUnderstood || !URL.canParse(String(address), target.url.href)) return undefined;
  const url = address === undefined ? target.url : new URL(String(address), target.url);
  if (url.origin !== target.url.origin) return undefined;

  const usual = {
    accept: "application/json, text/event-stream",
    ...(body !== undefined && { "content-type": "application/json" }),
  };
  const headerWords = Object.entries({ ...usual, ...target.headers, ...headers }).map(
    ([name, value]) =>
      name === SESSION && value === session
        ? `"${SESSION}: $S"`
        : headerWord(name, String(value), mask),
  );
  return [
    `curl -sSig -m 10 -X ${method}`,
    wordsOf([url.href], mask),
    ...headerWords.map((word) => `-H ${word}`),
    ...(body === undefined ? [] : [`--data-raw ${bodyWord(body)}`]),
  ].join(" ");
}

/** JSON is written in ASCII, so that it survives a terminal and a clipboard. */
function bodyWord(body: unknown): string {
  return shellWord(typeof body === "string" ? body : inAscii(JSON.stringify(body)));
}
