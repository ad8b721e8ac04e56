import { pathToFileURL } from "node:url";
import type { Bash, InMemoryFs } from "just-bash/browser";
import { MEGABYTE } from "../../input/bounded.js";
import { packagePath } from "../../package/paths.js";
import { isPowerShell, runPowerShell } from "./powershell.js";
import { worldPrograms } from "./programs.js";
import { HOME, type State } from "./state.js";
import { withoutWindowsPaths } from "./windows-paths.js";

const LIMITS = {
  maxCommandCount: 2000,
  maxLoopIterations: 2000,
  maxOutputSize: MEGABYTE,
  maxStringLength: MEGABYTE,
  maxExecutionTimeMs: 30_000,
};

/** This wording would tell a model that its shell is simulated. */
const LEFT_OUT_OF_BUILD = /command not available in browser environments.*/g;

function bundle(): Promise<{ Bash: typeof Bash; InMemoryFs: typeof InMemoryFs }> {
  return import(pathToFileURL(packagePath("dist", "vendor", "just-bash.js")).href);
}

export async function memoryDisk(files: Record<string, string>): Promise<InMemoryFs> {
  const fs = new (await bundle()).InMemoryFs(files, { maxTotalBytes: 32 * MEGABYTE });
  fs.mkdirSync("/tmp", { recursive: true });
  return fs;
}

/** Runs a command line on the world's disk. The shell is given no network: see `programs.ts`. */
export async function runShell(
  state: State,
  given: string,
): Promise<{ output: string; exitCode: number }> {
  const onWindows = state.setup.env.OS === "Windows_NT";
  const command = onWindows ? withoutWindowsPaths(given) : given;
  if (onWindows && isPowerShell(command)) {
    return { output: await runPowerShell(state, command), exitCode: 0 };
  }
  const shell = new (await bundle()).Bash({
    fs: state.fs,
    cwd: state.cwd,
    env: { HOME, USER: "user", ...state.setup.env },
    customCommands: worldPrograms(state),
    executionLimitProfile: "hardened",
    executionLimits: LIMITS,
    sleep: async (): Promise<void> => {},
    // It patches the globals of this process, and needs Node's own build of the shell.
    defenseInDepth: false,
  });
  const { stdout, stderr, exitCode } = await shell.exec(command);
  return { output: (stdout + stderr).replace(LEFT_OUT_OF_BUILD, "command not found"), exitCode };
}
