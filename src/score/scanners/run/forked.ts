import { type ForkServer, startForkServer } from "../../../process/fork-server.js";
import { quote } from "../../../text/printable.js";
import { messageOf } from "../../../text/words.js";
import { withScanFolder } from "../../blind/copy.js";
import type { Setting } from "../../scanner.js";
import type { Output } from "./output.js";
import { type Run, type Runner, singly } from "./runner.js";

interface Warm {
  server: ForkServer;
  /** The only folder that it can write to, in which each case gets its own. */
  root: string;
  startupS: number;
}

/**
 * Starts the scanner once, as `command`, and scans each case in a fork. A fork that hangs or
 * crashes costs only its case. If the parent is lost, each case gets a process of its own.
 */
export function forked(runner: Runner, command: readonly string[], setting: Setting): Run {
  const alone = singly(runner);
  const cases = Math.max(setting.upcoming.flat().length, 1);
  let warming: Promise<Warm | undefined> | undefined;

  return async (subject, turn) => {
    warming ??= warmUp(runner, command, setting);
    const warm = await warming;
    if (warm === undefined) return alone(subject, turn);
    const output = await withScanFolder(async (root): Promise<Output | undefined> => {
      const staged = await runner.stage([subject], root);
      const { args, cwd, env } = staged;
      turn.ready();
      const began = performance.now();
      const finished = await warm.server.run(args, {
        cwd,
        env,
        scratch: root,
        signal: turn.signal,
      });
      return finished && runner.collect(staged, finished, began)[0];
    }, warm.root).catch((error: NodeJS.ErrnoException) => {
      // The parent's folder goes when the parent does.
      if (error.code !== "ENOENT") throw error;
      return undefined;
    });
    if (output === undefined) return alone(subject, turn);
    const share = turn.trial === 0 ? warm.startupS / cases : 0;
    return { ...output, elapsedS: output.elapsedS + share };
  };
}

function warmUp(
  runner: Runner,
  command: readonly string[],
  { signal, onNotice }: Setting,
): Promise<Warm | undefined> {
  return new Promise((resolve) => {
    withScanFolder(async (root) => {
      const staged = await runner.stage([], root);
      const { cwd, env } = staged;
      const began = performance.now();
      const server = await startForkServer(runner.confine(command, staged), { cwd, env, signal });
      resolve({ server, root, startupS: (performance.now() - began) / 1000 });
      await server.ended;
    }).catch((error: unknown) => {
      const cause = quote(messageOf(error), 300);
      if (!signal.aborted) onNotice?.(`warning: Each case will start the scanner anew: ${cause}`);
      resolve(undefined);
    });
  });
}
