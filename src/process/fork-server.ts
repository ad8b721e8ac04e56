import { join } from "node:path";
import { createInterface } from "node:readline";
import { parseJson } from "../text/json.js";
import { type StartOptions, startProcess } from "./child.js";
import { FORK_SERVER_SCRIPT } from "./fork-server-script.js";
import {
  type Finished,
  keepTail,
  OUTPUT_LIMIT,
  readOutputFile,
  TAIL_LENGTH,
} from "./run-process.js";

/** The id under which the server says that it has started. */
const STARTED = 0;

interface Call {
  cwd: string;
  /** Added to the server's environment. */
  env: NodeJS.ProcessEnv;
  /** A folder for its output. */
  scratch: string;
  signal: AbortSignal;
}

/** A Python program that is imported once, and then runs each command line in a fork. */
export interface ForkServer {
  /** As `runProcess`. Undefined when the server itself has gone. */
  run(args: readonly string[], call: Call): Promise<Finished | undefined>;
  ended: Promise<unknown>;
}

/** The command that serves `program`, a console script, after running the code in `warmUp`. */
export function forkServerCommand(python: string, program: string, warmUp: string): string[] {
  return [python, "-I", "-c", FORK_SERVER_SCRIPT, program, warmUp, String(OUTPUT_LIMIT + 1)];
}

/** Starts a `forkServerCommand`, and waits until it is ready. It runs until the signal aborts. */
export async function startForkServer(
  command: readonly string[],
  options: StartOptions,
): Promise<ForkServer> {
  const child = startProcess(command, options);
  const complaints = keepTail(child.stderr);
  const waiting = new Map<number, (code: number) => void>();
  createInterface({ input: child.stdout }).on("line", (line) => {
    const { id = -1, code = 1 } = (parseJson(line) ?? {}) as { id?: number; code?: number };
    waiting.get(id)?.(code);
    waiting.delete(id);
  });
  const answer = (id: number): Promise<number | undefined> =>
    Promise.race([
      new Promise<number>((resolve) => waiting.set(id, resolve)),
      child.ended.then(() => undefined),
    ]);
  const send = (request: object): void => void child.stdin.write(`${JSON.stringify(request)}\n`);

  if ((await answer(STARTED)) === undefined) {
    throw new Error(complaints().trim().split("\n").at(-1) || (await child.ended).description);
  }

  let lastId = STARTED;
  return {
    ended: child.ended,
    async run(args, { cwd, env, scratch, signal }): Promise<Finished | undefined> {
      signal.throwIfAborted();
      const id = ++lastId;
      const [stdout, stderr] = [join(scratch, "stdout"), join(scratch, "stderr")];
      const stop = (): void => send({ id });
      signal.addEventListener("abort", stop);
      send({ id, args, cwd, env, stdout, stderr });
      const code = await answer(id);
      signal.removeEventListener("abort", stop);
      signal.throwIfAborted();
      if (code === undefined) return undefined;
      return {
        code: code < 0 ? null : code,
        started: true,
        description: code < 0 ? `was killed by signal ${-code}` : `exited with code ${code}`,
        stdout: readOutputFile(stdout) ?? "",
        stderr: readOutputFile(stderr)?.slice(-TAIL_LENGTH) ?? "",
      };
    },
  };
}
