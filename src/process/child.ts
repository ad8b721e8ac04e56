import type { ChildProcessWithoutNullStreams } from "node:child_process";
import type { Readable, Writable } from "node:stream";
import { setTimeout as sleep } from "node:timers/promises";
import spawn from "cross-spawn";
import { quote } from "../text/printable.js";
import { reapIfKilled, startReaper } from "./reaper.js";

const GRACE_MS = 1000;
const HAS_GROUPS = process.platform !== "win32";

export interface StartOptions {
  cwd?: string;
  /** The child's whole environment. By default, Assay's own. */
  env?: NodeJS.ProcessEnv;
  /** Stops the child when it aborts. */
  signal?: AbortSignal;
}

export interface Ending {
  /** Null when the child was killed, or never started. */
  code: number | null;
  started: boolean;
  /** Such as `exited with code 1`: it follows the child's name in a message. */
  description: string;
}

export interface Child {
  /** Undefined when it could not be started. */
  pid: number | undefined;
  stdin: Writable;
  stdout: Readable;
  stderr: Readable;
  /** Resolves when the child has gone and its output has closed. It never rejects. */
  ended: Promise<Ending>;
  /** Ends the child and all that it started. */
  stop(): Promise<Ending>;
}

const running = new Set<ChildProcessWithoutNullStreams>();

process.on("exit", () => {
  for (const child of running) signalGroup(child, "SIGKILL");
});

/** Starts a command, with no shell, in a process group of its own that will not outlive Assay. */
export function startProcess(command: readonly string[], options: StartOptions = {}): Child {
  const [program = "", ...args] = command;
  const { cwd, env, signal } = options;
  signal?.throwIfAborted();
  startReaper();
  const child = spawn(program, args, {
    cwd,
    env,
    detached: HAS_GROUPS,
  }) as ChildProcessWithoutNullStreams;
  running.add(child);
  const spare = child.pid === undefined ? undefined : reapIfKilled({ group: child.pid });
  // A child may close its input at any time; `ended` says why.
  child.stdin.on("error", () => {});

  const ended = endingOf(child, program).finally(() => {
    running.delete(child);
    spare?.();
    signal?.removeEventListener("abort", stop);
  });

  async function stop(): Promise<Ending> {
    if (!running.has(child)) return ended;
    signalGroup(child, "SIGTERM");
    const ending = await Promise.race([ended, sleep(GRACE_MS, undefined, { ref: false })]);
    if (ending === undefined) signalGroup(child, "SIGKILL");
    return ended;
  }

  signal?.addEventListener("abort", stop);
  const { pid, stdin, stdout, stderr } = child;
  return { pid, stdin, stdout, stderr, ended, stop };
}

function endingOf(child: ChildProcessWithoutNullStreams, program: string): Promise<Ending> {
  return new Promise((resolve) => {
    child.on("error", (error: NodeJS.ErrnoException) => {
      const cause = error.code === "ENOENT" ? `${quote(program)} was not found` : error.message;
      resolve({ code: null, started: false, description: `could not start: ${cause}` });
    });
    child.on("exit", () => {
      signalGroup(child, "SIGKILL");
      // A descendant that left the group could hold the pipes open for ever.
      const timer = setTimeout(() => setImmediate(closePipes, child), 5 * GRACE_MS).unref();
      child.on("close", () => clearTimeout(timer));
    });
    child.on("close", (code, signal) => {
      const description = code === null ? `was killed by ${signal}` : `exited with code ${code}`;
      resolve({ code, started: true, description });
    });
  });
}

function closePipes(child: ChildProcessWithoutNullStreams): void {
  child.stdout.destroy();
  child.stderr.destroy();
}

function signalGroup(child: ChildProcessWithoutNullStreams, signal: NodeJS.Signals): void {
  if (child.pid === undefined) return;
  try {
    if (HAS_GROUPS) process.kill(-child.pid, signal);
    else spawn.sync("taskkill", ["/pid", String(child.pid), "/t", "/f"]);
  } catch {
    // The group has already gone.
  }
}
