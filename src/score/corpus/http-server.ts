import { startProcess } from "../../process/child.js";
import { keepTail } from "../../process/run-process.js";
import type { Program } from "../../protocols/mcp/stdio-channel.js";
import { truncate } from "../../text/printable.js";
import type { HttpFacts } from "./case.js";

const ADDRESS = /http:\/\/127\.0\.0\.1:[1-9]\d{0,4}(?=\D)/;
/** Enough of one chunk to hold the start of an address that ends in the next. */
const OVERLAP = 32;

/**
 * Starts a case on a port of the system's choosing, and lends `use` its MCP endpoint.
 * A port chosen beforehand could be taken meanwhile, and a stranger would get the attack.
 */
export async function withHttpServer<T>(
  { command, env, cwd }: Program,
  { portVariable, path }: HttpFacts,
  signal: AbortSignal,
  use: (url: URL) => Promise<T>,
): Promise<T> {
  const child = startProcess(command, { env: { ...env, [portVariable]: "0" }, cwd, signal });
  const stderr = keepTail(child.stderr);
  try {
    const origin = await new Promise<string>((resolve, reject) => {
      for (const stream of [child.stdout, child.stderr]) {
        let log = "";
        stream.on("data", (text) => {
          log = log.slice(-OVERLAP) + text;
          const [address] = ADDRESS.exec(log) ?? [];
          if (address !== undefined) resolve(address);
        });
      }
      void child.ended.then(({ description }) => {
        const words = truncate(stderr().trim().replace(/\s+/g, " "), 400);
        reject(new Error(`The server ${description} before it printed its address. ${words}`));
      });
    });
    return await use(new URL(path, origin));
  } finally {
    await child.stop();
  }
}
