// A scanner's own time: the commands that `assay score` gives it, with nothing else.
import { mkdirSync, mkdtempSync } from "node:fs";
import { join } from "node:path";
import { forkServerCommand, startForkServer } from "../../../src/process/fork-server.js";
import { type Finished, runProcess } from "../../../src/process/run-process.js";
import { inPool } from "../../../src/run/pool.js";
import { writeCopy } from "../../../src/score/blind/copy.js";
import type { Subject } from "../../../src/score/scanner.js";
import type { Adapter } from "../../../src/score/scanners/adapter.js";
import type { Installed } from "../../../src/score/scanners/install.js";
import { timed } from "../part.js";

interface Call {
  args: string[];
  scratch: string;
}

/**
 * Milliseconds to scan copies that are already on the disk, with no sandbox. A scanner that Assay
 * forks is forked here too, so that Assay gets no credit for the start-ups that it saves.
 */
export async function bareTime(
  adapter: Adapter,
  subjects: readonly Subject[],
  { folder, concurrency }: { folder: string; concurrency: number },
): Promise<number> {
  const [program, ...args] = adapter.command;
  const installed = (await adapter.install?.run(adapter.name, program, {})) as Installed;
  const cwd = mkdtempSync(join(folder, "bare-"));
  const calls = subjects.map((subject, n): Call => {
    const scratch = join(cwd, String(n));
    mkdirSync(scratch);
    const copy = writeCopy(subject, scratch);
    return { args: args.map((word) => (word === "{}" ? copy.folder : word)), scratch };
  });
  const env = {
    HOME: cwd,
    PATH: installed.path,
    LANG: "C.UTF-8",
    DO_NOT_TRACK: "1",
    ...adapter.env,
  };
  const ending = new AbortController();
  const options = { cwd, env, signal: ending.signal };
  const { python } = installed;

  return timed(async () => {
    const server =
      python !== undefined && adapter.warmUp !== undefined
        ? await startForkServer(forkServerCommand(python, program, adapter.warmUp), options)
        : undefined;
    await inPool(calls, concurrency, async (call) => {
      requireReport(
        adapter,
        await (server
          ? server.run(call.args, { ...options, env: {}, scratch: call.scratch })
          : runProcess([...installed.program, ...call.args], options)),
      );
    });
  }).finally(() => ending.abort());
}

/** A scanner that fails at once would make a poor yardstick. */
function requireReport({ name }: Adapter, finished: Finished | undefined): void {
  if (finished?.stdout.includes("{")) return;
  throw new Error(`Run bare, ${name} ${finished?.description} and printed no report.`);
}
