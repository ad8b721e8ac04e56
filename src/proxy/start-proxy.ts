import { once } from "node:events";
import { realpathSync } from "node:fs";
import { createServer, type Server } from "node:http";
import type { AddressInfo } from "node:net";
import { resolve } from "node:path";
import { type Policy, protectOwnFiles } from "../guard/policy.js";
import { isLoopback, parseHttpUrl } from "../input/http-url.js";
import { InputError } from "../input/input-error.js";
import { credentialsIn } from "../secrets/credentials.js";
import { quote } from "../text/printable.js";
import { messageOf } from "../text/words.js";
import type { Decision } from "./audit/entry.js";
import { openAuditLog } from "./audit/log.js";
import type { Service } from "./exchange.js";
import { handle } from "./handle.js";
import { connectUpstream } from "./upstream.js";

export interface ProxyOptions {
  upstream: string | URL;
  /** By default 127.0.0.1. */
  host?: string;
  /** By default 0, which is any free port. */
  port?: number;
  policy: Policy;
  /** The file that the policy came from, to protect it. */
  policyFile?: string;
  /** The audit log's file. */
  audit?: string;
  /** What clients must present. It is required off loopback. */
  token?: string;
  /** The longest that a stream stays silent. */
  heartbeatMs?: number;
  /** Called once a request, with its path and query, before the client gets the reply's end. */
  onDecision?(decision: Decision, path: string): void;
}

export interface RunningProxy {
  url: string;
  /** Stops listening, cuts the requests that are under way, and closes the log. */
  close(): Promise<void>;
}

const HEARTBEAT_MS = 5000;
const SHORTEST_TOKEN = 16;

/** Longer than clients keep an idle connection, so that it is they who close it. */
const KEEP_ALIVE_MS = 120_000;

const LISTEN_CAUSES: Record<string, string> = {
  EADDRINUSE: "the port is in use",
  EACCES: "permission is denied",
  EADDRNOTAVAIL: "that is not an address of this machine",
  ENOTFOUND: "that is not an address of this machine",
};

export async function startProxy(options: ProxyOptions): Promise<RunningProxy> {
  const { host = "127.0.0.1", port = 0, token, audit, policyFile } = options;
  const upstream = parseHttpUrl(String(options.upstream), "--upstream");
  requireToken(host, token);
  const log = audit === undefined ? undefined : openAuditLog(audit);

  const service: Service = {
    upstream: connectUpstream(upstream),
    policy: protectOwnFiles(options.policy, [policyFile, audit].flatMap(namesOf)),
    token,
    heartbeatMs: options.heartbeatMs ?? HEARTBEAT_MS,
    credentials: [...credentialsIn({ url: upstream.href }), ...(token ? [token] : [])],
    record(decision: Decision, path: string): void {
      log?.append({ ...decision, blocks: decision.blocks.map(({ call, ...block }) => block) });
      options.onDecision?.(decision, path);
    },
  };

  const underWay = new Set<Promise<void>>();
  const server = createServer({ keepAliveTimeout: KEEP_ALIVE_MS }, (request, response) => {
    const handled = handle(request, response, service).finally(() => underWay.delete(handled));
    underWay.add(handled);
  });

  const shutDown = async (): Promise<void> => {
    server.close();
    server.closeAllConnections();
    await service.upstream.close();
    await Promise.all(underWay);
    log?.close();
  };
  let closing: Promise<void> | undefined;
  const close = (): Promise<void> => (closing ??= shutDown());

  try {
    return { url: await listen(server, host, port, upstream), close };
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

/** A file's absolute path, and the one that links lead to. */
function namesOf(file: string | undefined): string[] {
  if (file === undefined) return [];
  try {
    return [...new Set([resolve(file), realpathSync(file)])];
  } catch {
    // A pipe, such as a shell's <(...), has no real path.
    return [resolve(file)];
  }
}

async function listen(server: Server, host: string, port: number, upstream: URL): Promise<string> {
  try {
    await once(server.listen(port, host.replace(/^\[|\]$/g, "")), "listening");
  } catch (error) {
    const cause = LISTEN_CAUSES[(error as NodeJS.ErrnoException).code ?? ""] ?? messageOf(error);
    throw new InputError(`Can't listen on port ${port} of ${quote(host)}: ${cause}.`, {
      hint: "Give another --port or --host. With --port 0, any free port is taken.",
    });
  }
  const { address, family, port: taken } = server.address() as AddressInfo;
  const name = family === "IPv6" ? `[${address}]` : address;
  const isAnywhere = address === "0.0.0.0" || address === "::";
  const isOwnName = [name, "localhost"].includes(upstream.hostname);
  if (
    upstream.port === String(taken) &&
    (isOwnName || (isAnywhere && isLoopback(upstream.hostname)))
  ) {
    throw new InputError("--upstream is the guard's own address.", {
      hint: "Give the model server's address, and point the agent at the guard's.",
    });
  }
  return `http://${name}:${taken}`;
}
