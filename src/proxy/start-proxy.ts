import { createServer } from "node:http";
import { createMemories } from "../guard/memory/memories.js";
import type { Policy } from "../guard/policy.js";
import { isLoopback, parseHttpUrl } from "../input/http-url.js";
import { InputError } from "../input/input-error.js";
import { quote } from "../text/printable.js";
import { type Decision, entryOf } from "./audit/entry.js";
import { openAuditLog } from "./audit/log.js";
import type { Service } from "./exchange.js";
import { shuttingDown } from "./failure.js";
import { listen } from "./listen.js";
import { AskedRequests } from "./litellm/asked.js";
import { fixedPolicy, type LivePolicy } from "./live-policy.js";
import { Metrics } from "./metrics.js";
import { openRecorder } from "./recording/recorder.js";
import { steadyPrefix } from "./steady-prefix.js";
import { Threads } from "./threads.js";
import { Traffic } from "./traffic.js";
import { connectUpstream, NO_UPSTREAM } from "./upstream.js";
import { warmUp } from "./warm-up.js";

export interface ProxyOptions {
  /** Without one, only the endpoint that judges is served. */
  upstream: string | URL | undefined;
  /** By default 127.0.0.1. */
  host?: string;
  /** By default 0, which is any free port. */
  port?: number;
  /** A live policy protects the guard's files itself. */
  policy: Policy | LivePolicy;
  /** The file that a fixed policy came from, to protect it. */
  policyFile?: string;
  /** The audit log's file. */
  audit?: string;
  /** Where to save conversations, and who is told of one that could not be saved. */
  recording?: { file: string; onError(error: unknown): void };
  /** What clients must present. It is required off loopback. */
  token?: string;
  /** The longest that a stream stays silent. */
  heartbeatMs?: number;
  /** The longest that the upstream may stay silent. */
  timeoutMs?: number;
  /** Called once a request, with its path and query, before the client gets the reply's end. */
  onDecision?(decision: Decision, path: string): void;
}

export interface RunningProxy {
  url: string;
  /** Stops listening, cuts the requests that are under way, and closes the log. */
  close(): Promise<void>;
  /** Refuses new requests, gives those under way `ms` to end, and then closes. */
  drain(ms: number): Promise<void>;
}

/** A large model on a small machine may take many minutes over its first word. */
export const TIMEOUT_S = 1800;

const HEARTBEAT_MS = 5000;
const LAST_WORD_MS = 1000;
const SHORTEST_TOKEN = 16;

/** Longer than clients keep an idle connection, so that it is they who close it. */
const KEEP_ALIVE_MS = 120_000;

export async function startProxy(options: ProxyOptions): Promise<RunningProxy> {
  const { host = "127.0.0.1", port = 0, token, audit, policyFile, recording } = options;
  const upstream =
    options.upstream === undefined
      ? undefined
      : parseHttpUrl(String(options.upstream), "--upstream");
  requireToken(host, token);
  const policy =
    "current" in options.policy
      ? options.policy
      : fixedPolicy(options.policy, [policyFile, audit, recording?.file]);
  const link = upstream
    ? connectUpstream(upstream, options.timeoutMs ?? TIMEOUT_S * 1000)
    : NO_UPSTREAM;
  const metrics = new Metrics();
  const memoryOf = createMemories(Date.now, () => metrics.countUnremembered());
  const recorder = recording && openRecorder(recording.file, memoryOf);
  const log = audit === undefined ? undefined : openAuditLog(audit);
  warmUp(policy.current());

  const service: Service = {
    upstream: link,
    policy,
    steady: policy.reloads && steadyPrefix(),
    threads: new Threads(),
    token,
    heartbeatMs: options.heartbeatMs ?? HEARTBEAT_MS,
    memoryOf,
    asked: new AskedRequests(),
    save(judged): void {
      try {
        recorder?.add(judged);
      } catch (error) {
        recording?.onError(error);
      }
    },
    credentials: [...link.credentials, ...(token ? [token] : [])],
    isDraining: false,
    record(decision: Decision, path: string): void {
      try {
        log?.append(entryOf(decision));
      } catch (error) {
        metrics.count({
          ...decision,
          outcome: "failed",
          error: { code: "audit_failed", message: "" },
        });
        throw error;
      }
      metrics.count(decision);
      options.onDecision?.(decision, path);
    },
  };

  const traffic = new Traffic(service, metrics);
  const server = createServer({ keepAliveTimeout: KEEP_ALIVE_MS }, traffic.take.bind(traffic));

  const shutDown = async (): Promise<void> => {
    server.close();
    server.closeAllConnections();
    await link.close();
    await traffic.settled();
    log?.close();
    recorder?.close();
  };
  let closing: Promise<void> | undefined;
  const close = (): Promise<void> => (closing ??= shutDown());

  const drain = async (ms: number): Promise<void> => {
    service.isDraining = true;
    await traffic.settled(ms);
    // Whoever is still waiting for the upstream gets an error that their client can read.
    await link.close(shuttingDown());
    await traffic.settled(LAST_WORD_MS);
    await close();
  };

  try {
    return { url: await listen(server, host, port, upstream), close, drain };
  } catch (error) {
    await close();
    throw error;
  }
}

function requireToken(host: string, token: string | undefined): void {
  const hint = `Set ASSAY_GUARD_TOKEN to ${SHORTEST_TOKEN} or more random characters.`;
  if (token === undefined && !isLoopback(host)) {
    throw new InputError(`The guard needs a token to listen on ${quote(host)}.`, { hint });
  }
  if (token !== undefined && token.length < SHORTEST_TOKEN) {
    throw new InputError("The guard's token is too short.", { hint });
  }
}
