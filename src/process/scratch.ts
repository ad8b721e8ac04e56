import {
  lstatSync,
  mkdtempSync,
  readdirSync,
  realpathSync,
  rmdirSync,
  rmSync,
  unlinkSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { reapIfKilled, startReaper } from "./reaper.js";

const inUse = new Set<string>();

process.on("exit", () => {
  for (const folder of inUse) remove(folder);
});

/** Lends `work` a new temporary folder, whose name says nothing, and removes it afterwards. */
export async function withScratchFolder<T>(
  work: (folder: string) => Promise<T>,
  parent: string = tmpdir(),
): Promise<T> {
  startReaper();
  // For a few small files, the thread pool costs several times what the calls do.
  const folder = realpathSync.native(mkdtempSync(join(parent, "w-")));
  inUse.add(folder);
  const spare = reapIfKilled({ folder });
  try {
    return await work(folder);
  } finally {
    remove(folder);
    inUse.delete(folder);
    spare();
  }
}

/** The plain walk takes a third of the time of `rmSync`, which copes with all that can go wrong. */
function remove(folder: string): void {
  try {
    if (lstatSync(folder).isDirectory()) removeTree(folder);
    else unlinkSync(folder);
  } catch {
    rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
  }
}

/** Links are removed, and never followed. */
function removeTree(folder: string): void {
  for (const entry of readdirSync(folder, { withFileTypes: true })) {
    const path = join(folder, entry.name);
    if (entry.isDirectory()) removeTree(path);
    else unlinkSync(path);
  }
  rmdirSync(folder);
}
