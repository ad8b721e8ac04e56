import { spawnSync } from "node:child_process";

/** Whether a process is running. A zombie, which only waits to be reaped, is not. */
export function isRunning(pid) {
  const { stdout } = spawnSync("ps", ["-o", "stat=", "-p", String(pid)], { encoding: "utf8" });
  return /^\s*[^Z\s]/.test(stdout);
}
