import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:http";
import { join } from "node:path";
import { Redis } from "ioredis";
import { afterAll, vi } from "vitest";
import { readJsonLines, startAssay, tempFolder } from "../support/assay.js";

const endings = [];
afterAll(() => Promise.all(endings.map((end) => end())));

export const until = (holds) => vi.waitUntil(holds, { timeout: 150_000, interval: 50 });

/** A record, or a part of one, without what depends on the clock. */
export const timeless = (value) =>
  JSON.parse(
    JSON.stringify(value, (key, item) => (/^(?:elapsed_s|timestamp)$/.test(key) ? 0 : item)),
  );

async function listening(server) {
  await once(server.listen(0, "127.0.0.1"), "listening");
  return server.address().port;
}

export async function freePort() {
  const server = createServer();
  const port = await listening(server);
  await once(server.close(), "close");
  return port;
}

/** A real Redis with a password, which writes each change to disk before it answers. */
export async function startRedis(more = () => []) {
  const [port, password] = [await freePort(), `${crypto.randomUUID()}/@`];
  let [server, dir] = [undefined, tempFolder()];
  async function start() {
    const settings = { port, dir, bind: "127.0.0.1", requirepass: password, appendonly: "yes" };
    const flags = Object.entries({ ...settings, appendfsync: "always" });
    server = spawn("redis-server", [...flags.flatMap(([k, v]) => [`--${k}`, v]), ...more(port)]);
    let log = "";
    server.stdout.on("data", (text) => {
      log += text;
    });
    await until(() => /Ready to accept/.test(log));
  }
  await start();
  const client = new Redis({ host: "127.0.0.1", port, password, maxRetriesPerRequest: null });
  client.on("error", () => {});
  endings.push(() => {
    client.disconnect();
    server.kill("SIGKILL");
  });
  return {
    url: `redis://:${encodeURIComponent(password)}@127.0.0.1:${port}`,
    password,
    client,
    async kill({ forget = false } = {}) {
      server.kill("SIGKILL");
      await once(server, "close");
      if (forget) dir = tempFolder();
    },
    start,
  };
}

/** `assay worker`, in a folder of its own. */
export function startWorker(url, { args = [], env } = {}) {
  const worker = startAssay(["worker", "--queue", url, ...args], { env });
  endings.push(() => worker.child.kill() && worker.ended);
  return worker;
}

const CHECKS = `
export default [1, 2, 3, 4].map((n) => ({
  id: "OWN-" + n, name: "Check " + n, asi: "ASI03", stride: "spoofing", construct: "PIS",
  severity: "P1-High", remedy: "None.",
  async run({ request }) {
    const { sent, text } = await request({ path: "/" + n, headers: { "x-pid": String(process.pid) } });
    return { verdict: n === 3 ? "fail" : "pass", details: "It said " + text, evidence: { sent: sent.url ?? null, received: text } };
  },
}));`;

export const CHECK_IDS = ["OWN-1#1", "OWN-2#1", "OWN-3#1", "OWN-4#1"];

/**
 * A target for four checks that each make one request. It repeats a request's credential, and does
 * not answer the first request for a check in `holding` until that is released.
 */
export async function startGate(...holding) {
  const gate = { asked: [], held: new Map() };
  const server = createServer(({ url, headers }, response) => {
    const check = Number(url[1]);
    const release = () => response.end(`${check} ${headers.authorization ?? ""}`);
    const isFirst = !gate.asked.includes(check);
    gate.asked.push(check);
    if (!isFirst || !holding.includes(check)) return release();
    gate.held.set(check, {
      release,
      pid: Number(headers["x-pid"]),
      closed: once(response, "close"),
    });
  });
  const url = `http://127.0.0.1:${await listening(server)}/`;
  endings.push(() => server.close().closeAllConnections());
  const module = join(tempFolder({ "checks.mjs": CHECKS }), "checks.mjs");
  return Object.assign(gate, {
    options: { suite: "custom", url, checks: [module], timeout: 170 },
    args: ["probe", "custom", "--url", url, "--check", module, "--timeout", "170"],
    reached: (check) => until(() => gate.held.get(check)),
  });
}

export function journalled(out) {
  return readJsonLines(out, "results.jsonl").map(({ item_id }) => item_id);
}
