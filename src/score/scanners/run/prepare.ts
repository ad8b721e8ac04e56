import { assayVersion } from "../../../package/build.js";
import { forkServerCommand } from "../../../process/fork-server.js";
import type { Scan, Setting } from "../../scanner.js";
import type { Adapter } from "../adapter.js";
import { batched } from "./batched.js";
import { forked } from "./forked.js";
import { reportOf } from "./output.js";
import { NO_STORE, type ScanStore, scanStore } from "./reuse.js";
import { type Ready, type Run, runnerFor, singly } from "./runner.js";
import type { Terms } from "./terms.js";

/** Installs a scanner and its rules, and gives the function that scans a case with it. */
export async function prepare(adapter: Adapter, terms: Terms, setting: Setting): Promise<Scan> {
  const ready = {
    rules: await adapter.rules?.path(setting),
    installed: await adapter.install?.run(adapter.name, adapter.command[0], setting),
  };
  const store = terms.reuse ? storeOf(adapter, ready, terms) : NO_STORE;
  const upcoming = setting.upcoming.map((lane) => lane.filter((subject) => !store.has(subject)));
  const run = runOf(adapter, ready, terms, { ...setting, upcoming });

  return async (subject, turn) => {
    const stored = store.find(subject);
    const output = stored?.output ?? (await run(subject, turn));
    await turn.onOutput?.(output);
    const report = reportOf(adapter, output, subject);
    if (stored === undefined) store.keep(subject, output);
    return { ...report, reusedFrom: stored?.scannedAt };
  };
}

function runOf(adapter: Adapter, ready: Ready, terms: Terms, setting: Setting): Run {
  const runner = runnerFor(adapter, ready, terms, setting);
  const python = ready.installed?.python;
  if (terms.mode === "batched") return batched(runner, adapter, setting);
  if (terms.mode === "single" || python === undefined) return singly(runner);
  return forked(
    runner,
    forkServerCommand(python, adapter.command[0], adapter.warmUp ?? ""),
    setting,
  );
}

/** The program's path names one install, and so the versions of its dependencies too. */
function storeOf(adapter: Adapter, { installed }: Ready, { sandbox, mode }: Terms): ScanStore {
  const { name, version, command, env, rules, reportFile, configInHome } = adapter;
  const scanner = [version, installed?.program, command, env, reportFile, configInHome];
  return scanStore(name, [assayVersion(), scanner, rules?.sha256, sandbox.name, mode]);
}
