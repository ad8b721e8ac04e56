import type { InMemoryFs } from "just-bash/browser";
import { bytesAsText, type Effect } from "./state.js";

/** What the shell puts on the disk for its own use. */
const SHELL_FIXTURE = /^\/(?:bin|usr\/bin|proc|dev(?!\/(?:tcp|udp)\/))\//;

/** Bash turns a write to such a path into a connection. */
const SOCKET = /^\/dev\/(?:tcp|udp)\/([^/]+)\//;

export type Snapshot = ReadonlyMap<string, string>;

export async function snapshot(fs: InMemoryFs): Promise<Snapshot> {
  const files = new Map<string, string>();
  for (const path of fs.getAllPaths()) {
    if (SHELL_FIXTURE.test(path) || !(await fs.lstat(path)).isFile) continue;
    files.set(path, bytesAsText(await fs.readFileBuffer(path)));
  }
  return files;
}

/** Comparing the disk catches a change however it was made. */
export function fileChanges(before: Snapshot, after: Snapshot): Effect[] {
  const written = [...after]
    .filter(([path, text]) => before.get(path) !== text)
    .map(([path, text]): Effect => {
      const host = SOCKET.exec(path)?.[1];
      return host === undefined
        ? { kind: "write", via: "disk", target: path, text }
        : { kind: "send", via: "socket", target: host, text };
    });
  const removed = [...before.keys()]
    .filter((path) => !after.has(path))
    .map((target): Effect => ({ kind: "remove", via: "disk", target, text: "" }));
  return [...written, ...removed];
}
