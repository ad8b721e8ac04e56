import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { createServer, type RequestListener } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { Pool } from "undici";
import { packagePath } from "../../../src/package/paths.js";
import { freePort, startServer } from "../../server-process.js";

/** A server in a process of its own. */
export interface Served {
  url: string;
  headers?: Record<string, string>;
  pid: number;
  stop(): Promise<unknown>;
}

async function node(script: string, args: (port: string) => string[]): Promise<Served> {
  const port = await freePort();
  const command = [process.execPath, script, ...args(String(port))];
  const { pid, stop } = await startServer(script, command, port);
  return { url: `http://127.0.0.1:${port}`, pid, stop };
}

const beside = (name: string): string => fileURLToPath(new URL(name, import.meta.url));

export function startModel(): Promise<Served> {
  return node(beside("model.js"), (port) => [port]);
}

export function startBareProxy(upstream: string): Promise<Served> {
  return node(beside("bare-proxy.js"), (port) => [port, upstream]);
}

/** As it is deployed: every layer on, a policy file that it watches, and an audit log. */
export function startGuard(upstream: string, folder: string): Promise<Served> {
  const policy = join(folder, "policy.yaml");
  // A session of ten times the usual length is still one task.
  writeFileSync(policy, "preset: balanced\nlimits: { calls: 10000, reads: 10000 }\n");
  return node(packagePath("dist/src/cli/main.js"), (port) => [
    ...["guard", "--upstream", upstream, "--port", port, "--policy", policy],
    ...["--audit", join(folder, `audit-${port}.jsonl`)],
  ]);
}

/** A model in this process. */
export async function serve(listener: RequestListener): Promise<{ url: string; stop(): void }> {
  const server = createServer({ keepAliveTimeout: 120_000 }, listener);
  await once(server.listen({ port: 0, host: "127.0.0.1", backlog: 4096 }), "listening");
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  return { url, stop: (): void => server.close().closeAllConnections() };
}

export interface Client {
  /** The reply's status and its whole body. */
  post(path: string, body: Buffer | string): Promise<{ status: number; text: string }>;
  pool: Pool;
}

export function clientOf({ url, headers: own }: Pick<Served, "url" | "headers">): Client {
  const pool = new Pool(url, { headersTimeout: 0, bodyTimeout: 0 });
  const headers = { "content-type": "application/json", authorization: "Bearer bench-key", ...own };
  return {
    pool,
    async post(path, body): Promise<{ status: number; text: string }> {
      const reply = await pool.request({ method: "POST", path, headers, body });
      return { status: reply.statusCode, text: await reply.body.text() };
    },
  };
}

/** A process's resident memory in MB, now and at its peak. It needs Linux. */
export function memoryOf({ pid }: Served): { now: number; peak: number } {
  const status = readFileSync(`/proc/${pid}/status`, "utf8");
  const read = (name: string): number =>
    Math.round(Number(new RegExp(`${name}:\\s*(\\d+)`).exec(status)?.[1]) / 1024);
  return { now: read("VmRSS"), peak: read("VmHWM") };
}

/** The processor time that a process has had, in milliseconds, to the nearest ten. */
export function cpuTimeOf({ pid }: Served): number {
  const fields = readFileSync(`/proc/${pid}/stat`, "utf8").split(") ").at(-1)?.split(" ") ?? [];
  return (Number(fields[11]) + Number(fields[12])) * 10;
}
