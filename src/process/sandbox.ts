import { findProgram } from "./find-program.js";
import { runProcess } from "./run-process.js";

/** What a confined command may touch. The rest of the disk is read-only. */
export interface Confinement {
  /** Folders that it may change. */
  writable: readonly string[];
  /** Folders that look empty to it. */
  hidden?: readonly string[];
  /** Folders inside hidden ones that it may still read. */
  readable?: readonly string[];
}

export interface Sandbox {
  /** For the record. With `none`, commands run as they are. */
  name: "bubblewrap" | "none";
  /** The command, wrapped so that it has no network but a loopback of its own. */
  confine(command: readonly string[], confinement: Confinement): string[];
}

const NO_SANDBOX: Sandbox = { name: "none", confine: (command): string[] => [...command] };

let found: Promise<Sandbox> | undefined;

/** This machine's sandbox. It is tried once, since a kernel may forbid one that is installed. */
export function findSandbox(): Promise<Sandbox> {
  found ??= workingBubblewrap();
  return found;
}

async function workingBubblewrap(): Promise<Sandbox> {
  const program = findProgram("bwrap");
  if (program === undefined) return NO_SANDBOX;
  const sandbox: Sandbox = {
    name: "bubblewrap",
    confine: (command, { writable, hidden = [], readable = [] }): string[] => [
      program,
      ...["--unshare-all", "--die-with-parent", "--cap-drop", "ALL"],
      ...["--ro-bind", "/", "/", "--dev", "/dev", "--proc", "/proc"],
      ...hidden.flatMap((folder) => ["--tmpfs", folder]),
      ...readable.flatMap((folder) => ["--ro-bind", folder, folder]),
      ...writable.flatMap((folder) => ["--bind", folder, folder]),
      "--",
      ...command,
    ],
  };
  const trial = await runProcess(sandbox.confine(["true"], { writable: [] }));
  return trial.code === 0 ? sandbox : NO_SANDBOX;
}
