import { once } from "node:events";
import { type AddressInfo, connect, createServer } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import { type Child, type StartOptions, startProcess } from "../src/process/child.js";
import { keepTail } from "../src/process/run-process.js";

const PATIENCE_MS = 300_000;

/** For a program that can't take any free port and say which it got. */
export async function freePort(): Promise<number> {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address() as AddressInfo;
  await once(server.close(), "close");
  return port;
}

/** Starts a program, and waits until it listens on `port` of loopback. */
export async function startServer(
  name: string,
  command: readonly string[],
  port: number,
  options: StartOptions = {},
): Promise<Child & { pid: number }> {
  const child = startProcess(command, options);
  const tails = [keepTail(child.stdout), keepTail(child.stderr)];
  const gone = child.ended.then(({ description }) => description);
  const deadline = Date.now() + PATIENCE_MS;
  while (!(await isListening(port))) {
    const cause = Date.now() > deadline ? "never listened" : await Promise.race([gone, sleep(100)]);
    if (cause === undefined) continue;
    await child.stop();
    throw new Error(`${name} ${cause}. ${tails.map((tail) => tail().trim()).join(" ")}`);
  }
  if (child.pid === undefined) throw new Error(`${name} ${await gone}.`);
  return { ...child, pid: child.pid };
}

async function isListening(port: number): Promise<boolean> {
  const socket = connect(port, "127.0.0.1");
  return once(socket, "connect")
    .then(Boolean, () => false)
    .finally(() => socket.destroy());
}
