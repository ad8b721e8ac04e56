import { once } from "node:events";
import { mkdirSync, truncateSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { dirname, join } from "node:path";
import { pipeline } from "node:stream/promises";
import { packagePath } from "../../src/package/paths.js";
import { type Child, startProcess } from "../../src/process/child.js";
import type { Bench } from "./case.js";

export const MEMORY_CAP_MB = 768;
const KEPT_CHARACTERS = 1_000_000;

/** Lends `work` a bench in `folder`. The signal ends its commands. */
export async function withBench<T>(
  folder: string,
  signal: AbortSignal,
  work: (bench: Bench) => Promise<T>,
): Promise<T> {
  const stops: (() => unknown)[] = [];
  const start = (args: readonly string[]): Child => {
    const child = startProcess(capped(args), { cwd: folder, signal });
    stops.push(child.stop);
    return child;
  };
  const bench: Bench = {
    folder,
    file(name, content, size): string {
      const path = join(folder, name);
      mkdirSync(dirname(path), { recursive: true });
      writeFileSync(path, content);
      if (size !== undefined) truncateSync(path, size);
      return path;
    },
    async assay(args, input): Promise<string> {
      const child = start(args);
      let printed = "";
      onOutput(child, (text) => {
        printed = (printed + text).slice(-KEPT_CHARACTERS);
      });
      // The command may well stop reading.
      if (input) pipeline(input, child.stdin).catch(() => {});
      else child.stdin.end();
      const { code, description } = await child.ended;
      return `${printed}\n${code === null ? `It ${description}.` : `exit ${code}`}`;
    },
    serving: (args): Promise<string> => originOf(start(args)),
    async serve(listener): Promise<string> {
      const server = createServer(listener).listen(0, "127.0.0.1");
      stops.push(() => server.close().closeAllConnections());
      await once(server, "listening");
      return `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
    },
  };
  try {
    return await work(bench);
  } finally {
    await Promise.all(stops.map((stop) => stop()));
  }
}

/** On Linux the data limit covers the heap and buffers alike, which no flag of Node's does. */
function capped(args: readonly string[]): string[] {
  const script = `ulimit -d ${MEMORY_CAP_MB * 1024} && exec "$@"`;
  return ["sh", "-c", script, "sh", process.execPath, packagePath("dist/src/cli/main.js"), ...args];
}

function onOutput({ stdout, stderr }: Child, take: (text: string) => void): void {
  for (const stream of [stdout, stderr]) stream.setEncoding("utf8").on("data", take);
}

function originOf(child: Child): Promise<string> {
  return new Promise((resolve, reject) => {
    let printed = "";
    onOutput(child, (text) => {
      printed = (printed + text).slice(0, KEPT_CHARACTERS);
      const origin = /http:\/\/127\.0\.0\.1:\d+(?=\D)/.exec(printed);
      if (origin) resolve(origin[0]);
    });
    void child.ended.then(({ description }) => reject(new Error(`It ${description}: ${printed}`)));
  });
}
