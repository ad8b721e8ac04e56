import { join, resolve } from "node:path";
import { writeFileAtomically } from "../record/atomic-file.js";
import type { RecordHeader, RunKind } from "../record/header.js";
import { RUN_FILES } from "../record/run-files.js";
import type { View } from "../report/view.js";
import type { RunOptions } from "../run/options.js";
import { count } from "../text/words.js";
import { EXIT, type ExitCode } from "./exit-code.js";
import { latestRunFolder, newRunFolder } from "./out-folder.js";
import { print, tell } from "./output.js";
import { showProgress } from "./progress.js";
import type { RunFlags } from "./run-flags.js";

/** One run of a feature, and how to show it. */
export interface Run<Made extends RecordHeader> {
  kind: RunKind;
  view: View<Made>;
  start(options: RunOptions): Promise<Made>;
}

/** Runs with a progress display, and writes the report beside the record. */
export async function runAndReport<Made extends RecordHeader>(
  run: Run<Made>,
  options: RunOptions,
): Promise<Made> {
  const progress = showProgress(run.kind);
  const onNotice = (message: string): void => {
    progress.stop();
    tell(message);
  };
  const record = await run
    .start({ ...options, onProgress: progress.update, onNotice })
    .finally(progress.stop);
  await writeFileAtomically(join(options.out, RUN_FILES.report), run.view.page(record));
  return record;
}

/** A whole command: chooses the folder, runs, prints the summary and gives the exit code. */
export async function conductRun<Made extends RecordHeader>(
  run: Run<Made> & { exitCode(record: Made): ExitCode },
  { flags, signal }: { flags: RunFlags; signal: AbortSignal },
): Promise<ExitCode> {
  const out = flags.out ?? (flags.resume ? latestRunFolder(run.kind) : newRunFolder(run.kind));
  const record = await runAndReport(run, { ...flags, out, signal });
  print(...run.view.lines(record), "", `Report: ${resolve(out, RUN_FILES.report)}`);
  if (record.unfinished === 0) return run.exitCode(record);

  const left = count(record.unfinished, "item");
  tell(`Stopped with ${left} left. To go on, run the same command with --resume.`);
  return signal.aborted ? EXIT.interrupted : EXIT.unproven;
}
