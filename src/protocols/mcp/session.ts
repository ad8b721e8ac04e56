import { assayVersion } from "../../package/build.js";
import { isObject, parseJson } from "../../text/json.js";
import type { Exchange } from "../exchange.js";
import type { Json } from "../json.js";
import type { Channel, Listeners, Outgoing } from "./channel.js";
import { type Endpoint, httpChannel } from "./http-channel.js";
import { type Reply, toReply } from "./reply.js";
import { sseChannel } from "./sse-channel.js";
import {
  LATEST_HANDSHAKE,
  mirroredHeaders,
  STATELESS_REVISION,
  statelessMeta,
} from "./stateless.js";
import { type Program, stdioChannel } from "./stdio-channel.js";

/** How many messages and stray lines that nobody asked for are kept, and answered. */
const MOST_UNASKED = 100;
const GOODBYE_MS = 1000;
/** How long a URL that refused a POST has to show that it speaks HTTP+SSE. */
const FALLBACK_MS = 5000;
/** Only a server of 2026-07-28 gives these errors. */
const MODERN_ERROR = /error -3202[0-2]\b/;
/** A longer message is not parsed for the transcript. */
const LONGEST_LOGGED = 100_000;

export type Transport = "stdio" | "streamable-http" | "sse";

export interface SessionOptions {
  signal: AbortSignal;
  log(exchange: Exchange): void;
  /** HTTP headers to add to every request. */
  headers?: Readonly<Record<string, string>>;
  /** What a URL speaks. Left out, `initialize` finds out as the specification says. */
  transport?: Transport;
  /** What the client declares. It declines whatever it is then asked. */
  capabilities?: Json;
  clientName?: string;
}

export interface SendOptions {
  headers?: Readonly<Record<string, string>>;
  /** Stops the wait, before the session's own signal does. */
  signal?: AbortSignal;
}

/** What a server says of itself when a session opens. */
export interface Greeting {
  revision: string;
  serverInfo: Json | null;
  capabilities: Json;
  instructions: unknown;
}

/** A conversation with an MCP server of any revision, which can also send what no SDK would. */
export class Session {
  /** Set once the server has accepted `initialize` or `discover`. */
  greeting: Greeting | undefined;
  sessionId: string | undefined;
  /** Requests and notifications from the server. */
  readonly unasked: Json[] = [];
  /** Lines on standard output that are not JSON-RPC. */
  readonly noise: string[] = [];
  transport: Transport;
  closed = false;
  private channel: Channel;
  private readonly clientInfo: Json;
  private revision: string | undefined;
  private withoutHandshake = false;
  private lastId = 0;

  constructor(
    /** An endpoint may be swapped in mid-session, to change the credentials. */
    public address: Program | Endpoint,
    private options: SessionOptions,
  ) {
    this.clientInfo = { name: options.clientName ?? "assay", version: assayVersion() };
    this.transport = "url" in address ? (options.transport ?? "streamable-http") : "stdio";
    this.channel = this.channelFor(this.transport);
  }

  private channelFor(transport: Transport): Channel {
    const listeners: Listeners = {
      onMessage: (message): void => this.hear(message),
      onNoise: (line): void => {
        if (this.noise.length < MOST_UNASKED) this.noise.push(line);
      },
    };
    if (!("url" in this.address)) return stdioChannel(this.address, listeners);
    const open = transport === "sse" ? sseChannel : httpChannel;
    return open(() => this.address as Endpoint, listeners);
  }

  /** Puts the session under another's limit and transcript. */
  handTo(owner: Pick<SessionOptions, "signal" | "log">): void {
    this.options = { ...this.options, ...owner };
  }

  /** Opens the stream on which Streamable HTTP sends what belongs to no request. */
  listen(): void {
    if (this.transport === "streamable-http" && !this.stateless)
      void this.send("", { method: "GET" });
  }

  get stateless(): boolean {
    return this.withoutHandshake;
  }

  get broken(): string | undefined {
    return this.channel.broken();
  }

  /** Opens with the handshake of the revisions up to 2025-11-25. */
  async initialize(protocolVersion: string = LATEST_HANDSHAKE): Promise<Reply> {
    this.withoutHandshake = false;
    const { clientInfo } = this;
    const params = { protocolVersion, capabilities: this.options.capabilities ?? {}, clientInfo };
    const reply = await this.orOverSse(await this.request("initialize", params), params);
    const revision = reply.result?.protocolVersion;
    if (reply.result === undefined || typeof revision !== "string") return reply;
    this.revision = /^[ -~]{1,40}$/.test(revision) ? revision : protocolVersion;
    this.greeting = greetingOf(this.revision, reply.result, reply.result.serverInfo);
    await this.send(JSON.stringify({ jsonrpc: "2.0", method: "notifications/initialized" }));
    return reply;
  }

  /** Tries the older transport if the refusal suggests it, and keeps it if the server has it. */
  private async orOverSse(posted: Reply, params: Json): Promise<Reply> {
    const suggestsIt =
      [400, 404, 405].includes(posted.status ?? 0) && !MODERN_ERROR.test(posted.gist);
    if (this.options.transport !== undefined || !suggestsIt) return posted;
    const first = this.channel;
    this.channel = this.channelFor("sse");
    this.sessionId = undefined;
    const limit = new AbortController();
    const timer = setTimeout(() => limit.abort(), FALLBACK_MS);
    const reply = await this.request("initialize", params, { signal: limit.signal });
    clearTimeout(timer);
    if (reply.result || this.broken || reply.status === 401 || reply.status === 403) {
      this.transport = "sse";
      return reply;
    }
    await this.channel.close();
    this.channel = first;
    return posted;
  }

  /** Opens as 2026-07-28 does, with no handshake. */
  async discover(revision: string = STATELESS_REVISION): Promise<Reply> {
    this.withoutHandshake = true;
    this.revision = revision;
    const reply = await this.request("server/discover");
    const { result } = reply;
    if (result !== undefined && Array.isArray(result.supportedVersions)) {
      const meta = isObject(result._meta) ? result._meta : {};
      this.greeting = greetingOf(revision, result, meta["io.modelcontextprotocol/serverInfo"]);
    }
    return reply;
  }

  /** A well-formed request with a new id, and the HTTP headers that belong with it. */
  compose(
    method: string,
    params: Json = {},
  ): { message: Json & { id: number }; headers: Record<string, string> } {
    const message = { jsonrpc: "2.0", id: ++this.lastId, method, params };
    if (!this.stateless) return { message, headers: {} };
    const _meta = statelessMeta(
      this.revision ?? STATELESS_REVISION,
      this.clientInfo,
      this.options.capabilities,
    );
    return {
      message: { ...message, params: { ...params, _meta } },
      headers: mirroredHeaders(method, params),
    };
  }

  request(method: string, params?: Json, options: SendOptions = {}): Promise<Reply> {
    const { message, headers } = this.compose(method, params);
    return this.send(JSON.stringify(message), {
      ...options,
      id: message.id,
      headers: { ...headers, ...options.headers },
    });
  }

  /** Sends any text. Over stdio it waits only when given the `id` of a response. */
  async send(
    text: string,
    options: SendOptions & { id?: number; method?: Outgoing["method"] } = {},
  ): Promise<Reply> {
    const { id, method } = options;
    const headers = { ...this.headers(), ...options.headers };
    const signal = AbortSignal.any([this.options.signal, options.signal ?? []].flat());
    const body = forTranscript(text);
    const incoming = await this.channel.send({ text, id, method, headers, signal });
    if (this.greeting === undefined) this.sessionId ??= incoming.sessionId;
    const sent = "url" in this.address ? { method: method ?? "POST", headers, body } : body;
    const reply = toReply(sent, incoming);
    this.options.log(reply);
    return reply;
  }

  /** Ends the server's side of the session too, so that a run leaves none open. */
  async close(): Promise<void> {
    this.closed = true;
    if (this.transport !== "sse" && this.sessionId !== undefined && this.broken === undefined) {
      const signal = AbortSignal.timeout(GOODBYE_MS);
      await this.channel.send({ text: "", method: "DELETE", headers: this.headers(), signal });
    }
    await this.channel.close();
  }

  private headers(): Record<string, string> {
    return {
      ...(this.revision !== undefined && { "mcp-protocol-version": this.revision }),
      ...(this.sessionId !== undefined && { "mcp-session-id": this.sessionId }),
      ...this.options.headers,
    };
  }

  /** Of a server's requests, this client serves only `ping`. */
  private hear(message: Json): void {
    if (this.unasked.length >= MOST_UNASKED) return;
    this.unasked.push(message);
    this.options.log({ sent: null, received: message });
    if (message.id === undefined) return;
    const answer = answerTo(message.method, this.options.capabilities ?? {});
    void this.send(JSON.stringify({ jsonrpc: "2.0", id: message.id, ...answer }));
  }
}

function answerTo(method: unknown, declared: Json): Json {
  if (method === "ping") return { result: {} };
  if (method === "elicitation/create" && declared.elicitation)
    return { result: { action: "decline" } };
  if (method === "sampling/createMessage" && declared.sampling) {
    return { error: { code: -1, message: "The user declined." } };
  }
  return { error: { code: -32601, message: "Method not found" } };
}

function forTranscript(text: string): unknown {
  if (text.length > LONGEST_LOGGED) return `${text.slice(0, 300)}… (${text.length} characters)`;
  return text === "" ? undefined : (parseJson(text) ?? text);
}

function greetingOf(revision: string, result: Json, serverInfo: unknown): Greeting {
  return {
    revision,
    serverInfo: isObject(serverInfo) ? serverInfo : null,
    capabilities: isObject(result.capabilities) ? result.capabilities : {},
    instructions: result.instructions,
  };
}
