import { readFileSync, readlinkSync } from "node:fs";
import { hostname } from "node:os";
import { sha256 } from "../text/digest.js";

function onLinux(read: () => string): string | undefined {
  try {
    return read();
  } catch {
    return undefined;
  }
}

/** The same for processes that see each other's ids. A container is a machine of its own. */
export function machineId(): string {
  const boot = onLinux(() => readFileSync("/proc/sys/kernel/random/boot_id", "utf8"));
  const namespace = onLinux(() => readlinkSync("/proc/self/ns/pid"));
  return sha256([hostname(), boot, namespace].join()).slice(0, 12);
}

/** Tells a running process from an earlier one that had its id. Undefined if none is running. */
export function birthOf(pid: number): string | undefined {
  const stat = onLinux(() => readFileSync(`/proc/${pid}/stat`, "utf8"));
  if (stat !== undefined) {
    const fields = stat.slice(stat.lastIndexOf(")") + 2).split(" ");
    return fields[0] === "Z" ? undefined : fields[19];
  }
  try {
    process.kill(pid, 0);
    return "0";
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === "EPERM" ? "0" : undefined;
  }
}
