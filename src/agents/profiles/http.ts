import type { IncomingHttpHeaders } from "node:http";
import { setTimeout as sleep } from "node:timers/promises";
import { withCredentials } from "../../protocols/a2a/transport.js";
import type { Exchange } from "../../protocols/exchange.js";
import { NO_ANSWER } from "../../protocols/exchange.js";
import { describeFailure, isRefusal } from "../../protocols/http-reply.js";
import { httpRequest } from "../../protocols/http-request.js";
import { parseBounded } from "../../protocols/json.js";
import { stringsIn } from "../../text/json.js";
import { retryAfterMs } from "../retry-after.js";
import { type Reading, readBody, type StreamEvent } from "./http-body.js";
import { type Link, Unserved } from "./profile.js";

const MOST_RETRIES = 4;
const FIRST_WAIT_MS = 500;
const LONGEST_WAIT_MS = 30_000;

export interface HttpCall extends Reading {
  /** By default POST with a body, and GET without. */
  method?: string;
  /** It follows the path of the user's URL, and may end in a query. */
  path?: string;
  /** In place of `path`: an address, or a path from the root. Another origin is a fault. */
  url?: string | URL;
  headers?: Readonly<Record<string, string>>;
  /** Headers that stay out of the transcript, such as a signature or a cookie. */
  secretHeaders?: Readonly<Record<string, string>>;
  /** A string goes as it is, and anything else as JSON. */
  body?: unknown;
}

export interface HttpAnswer extends Exchange {
  /** 0 if no answer came. */
  status: number;
  headers: IncomingHttpHeaders;
  bytes: Buffer;
  text: string;
  /** Undefined when the body is not JSON. */
  json: unknown;
  /** Empty unless the body is a stream. */
  events: StreamEvent[];
  /** Why no answer came, or why it was not read to its end. */
  lost?: string;
}

/** Bounded and logged requests, to the origin that the user named and no other. */
export interface Http {
  /** It waits and tries again after a 429, and throws `Unserved` unless a whole 2xx comes. */
  send(call: HttpCall): Promise<HttpAnswer>;
  /** One request, whatever comes of it. No fault of the target makes it throw. */
  attempt(call: HttpCall): Promise<HttpAnswer>;
  /** Where a call goes, for a profile that signs it. */
  address(call: HttpCall): URL;
}

type Caller = Pick<Link, "url" | "headers" | "signal" | "log">;

export function httpFor(caller: Caller): Http {
  return {
    address: (call): URL => addressOf(caller.url, call),
    attempt: (call): Promise<HttpAnswer> => attempt(caller, call),
    async send(call): Promise<HttpAnswer> {
      let answer = await attempt(caller, call);
      for (let tries = 0; answer.status === 429 && tries < MOST_RETRIES; tries++) {
        await pause(waitAfter(answer, tries), caller.signal);
        answer = await attempt(caller, call);
      }
      const unserved = unservedBy(answer);
      if (unserved) throw unserved;
      return answer;
    },
  };
}

/** Waits, as between two polls. It throws `Unserved` when the time is up. */
export async function pause(ms: number, signal: AbortSignal): Promise<void> {
  await sleep(ms, undefined, { signal }).catch(() => {
    throw new Unserved("fault", NO_ANSWER);
  });
}

/** The JSON of a whole answer, or of each event of a stream. */
export function bodiesOf({ json, events }: HttpAnswer): unknown[] {
  return events.length > 0 ? events.map((event) => event.json) : [json];
}

/** Undefined for a whole 2xx. A 4xx that is not about load is a refusal, and the rest are faults. */
export function unservedBy({ status, lost, json, text }: HttpAnswer): Unserved | undefined {
  if (lost !== undefined) return new Unserved("fault", lost, status || undefined);
  if (status < 300) return undefined;
  const kind = isRefusal(status) ? "refused" : "fault";
  const words = (stringsIn(json)[0] ?? text).trim();
  return new Unserved(kind, `HTTP ${status}${words && `: ${words}`}`, status);
}

function waitAfter({ headers }: HttpAnswer, tries: number): number {
  const asked = retryAfterMs(headers["retry-after"]);
  return Math.min(asked ?? FIRST_WAIT_MS * 2 ** tries, LONGEST_WAIT_MS);
}

function addressOf(named: URL, { path = "", url }: HttpCall): URL {
  const base =
    named.origin + (/^[^?]/.test(path) ? named.pathname.replace(/\/$/, "") : named.pathname);
  const given = String(url ?? base + path);
  const address = URL.canParse(given, base) ? new URL(given, base) : undefined;
  if (address?.origin === named.origin) return withCredentials(address, named);
  throw new Unserved("fault", "it names an address on another origin, which is never followed");
}

/** Without a byte-order mark, which some servers put before their JSON. */
function decode(bytes: Buffer): string {
  return new TextDecoder().decode(bytes);
}

async function attempt(caller: Caller, call: HttpCall): Promise<HttpAnswer> {
  const { body, method = body === undefined ? "GET" : "POST" } = call;
  const url = addressOf(caller.url, call);
  const read = { chunks: [] as Buffer[], events: [] as StreamEvent[] };
  const got: Pick<HttpAnswer, "status" | "headers" | "json" | "lost"> = {
    status: 0,
    headers: {},
    json: undefined,
  };
  try {
    const response = await httpRequest(url, {
      method,
      headers: {
        accept: "application/json, text/event-stream",
        ...(body === undefined ? {} : { "content-type": "application/json" }),
        ...caller.headers,
        ...call.headers,
        ...call.secretHeaders,
      },
      body: typeof body === "string" ? body : JSON.stringify(body),
      signal: caller.signal,
    });
    Object.assign(got, { status: response.statusCode, headers: response.headers });
    await readBody(response, call, read);
    got.json = parseBounded(decode(Buffer.concat(read.chunks)));
  } catch (error) {
    got.lost = caller.signal.aborted ? NO_ANSWER : describeFailure(error);
  }
  const bytes = Buffer.concat(read.chunks);
  const text = decode(bytes);
  const { status, json, lost } = got;
  const exchange = {
    sent: { method, url: url.origin + url.pathname + url.search, headers: call.headers, body },
    received: status === 0 ? null : { status, body: json ?? text, lost },
  };
  caller.log(exchange);
  return { ...got, ...exchange, bytes, text, events: read.events };
}
