import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { packagePath } from "../package/paths.js";
import { startProcess } from "../process/child.js";
import { keepTail } from "../process/run-process.js";

export type ReferenceName = "sound" | "flawed";

export interface ReferenceServer {
  url: string;
  /** The credential that it was told to demand. */
  headers: Record<string, string>;
  stop(): Promise<unknown>;
}

/** The command that serves a bundled MCP server over stdio. */
export function referenceCommand(name: ReferenceName): string[] {
  return [process.execPath, packagePath("dist", "examples", "mcp", `${name}.js`)];
}

/** Starts a bundled MCP server on a free loopback port. `flags` are the server's own. */
export async function startReferenceServer(
  name: ReferenceName,
  flags: readonly string[] = [],
): Promise<ReferenceServer> {
  const token = randomBytes(18).toString("base64url");
  const command = [...referenceCommand(name), "--port", "0", ...flags];
  const child = startProcess(command, { env: { EXAMPLE_TOKEN: token } });
  const stderr = keepTail(child.stderr);
  const first = await Promise.race([once(createInterface(child.stdout), "line"), child.ended]);
  if (!Array.isArray(first))
    throw new Error(`The ${name} server ${first.description}: ${stderr()}`);
  return { url: first[0], headers: { authorization: `Bearer ${token}` }, stop: child.stop };
}
