import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { InputError } from "../input/input-error.js";

const RUNS_FOLDER = "assay-runs";

/** A new folder's path, such as `assay-runs/probe-20260131-093000-250`. */
export function newRunFolder(kind: string): string {
  const stamp = new Date().toISOString().replace(/[-:Z]/g, "").replace(/[T.]/g, "-");
  return join(RUNS_FOLDER, `${kind}-${stamp}`);
}

/** The folder of the latest run of this kind that was made without `--out`. */
export function latestRunFolder(kind: string): string {
  const names = existsSync(RUNS_FOLDER) ? readdirSync(RUNS_FOLDER).sort() : [];
  const latest = names.findLast((name) => name.startsWith(`${kind}-`));
  if (latest !== undefined) return join(RUNS_FOLDER, latest);
  throw new InputError(`There is no ${kind} run in ${RUNS_FOLDER} to resume.`, {
    hint: "Name the run's folder with --out.",
  });
}
