import { forkServerCommand } from "../../../process/fork-server.js";
import type { Report, Scan, Setting, Subject } from "../../scanner.js";
import type { Adapter } from "../adapter.js";
import { batched } from "./batched.js";
import { forked } from "./forked.js";
import { identityOf } from "./identity.js";
import { reportOf } from "./output.js";
import { NO_STORE, type Stored, scanStore } from "./reuse.js";
import { type Ready, type Run, runnerFor, singly } from "./runner.js";
import type { Terms } from "./terms.js";

/** Installs a scanner and its rules, and gives the function that scans a case with it. */
export async function prepare(adapter: Adapter, terms: Terms, setting: Setting): Promise<Scan> {
  const ready = {
    rules: await adapter.rules?.path(setting),
    installed: await adapter.install?.run(adapter.name, adapter.command[0], setting),
  };
  const store = terms.reuse ? scanStore(adapter.name, identityOf(adapter, ready, terms)) : NO_STORE;
  const upcoming = setting.upcoming.map((lane) => lane.filter((subject) => !store.has(subject)));
  const run = runOf(adapter, ready, terms, { ...setting, upcoming });

  return async (subject, turn) => {
    const stored = store.find(subject);
    const reused = stored && reread(adapter, stored, subject);
    const output = reused ? stored.output : await run(subject, turn);
    await turn.onOutput?.(output);
    if (reused) return reused;
    const report = reportOf(adapter, output, subject);
    store.keep(subject, output);
    return report;
  };
}

/** Undefined when the reader has changed and now refuses it, so that no error lasts for ever. */
function reread(adapter: Adapter, stored: Stored, subject: Subject): Report | undefined {
  try {
    return { ...reportOf(adapter, stored.output, subject), reusedFrom: stored.scannedAt };
  } catch {
    return undefined;
  }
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
