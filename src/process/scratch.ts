import { mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

const REMOVAL = { recursive: true, force: true, maxRetries: 3 };
const inUse = new Set<string>();

process.on("exit", () => {
  for (const folder of inUse) rmSync(folder, REMOVAL);
});

/** Lends `work` a new temporary folder, whose name says nothing, and removes it afterwards. */
export async function withScratchFolder<T>(
  work: (folder: string) => Promise<T>,
  parent: string = tmpdir(),
): Promise<T> {
  // For a few small files, the thread pool costs several times what the calls do.
  const folder = realpathSync.native(mkdtempSync(join(parent, "w-")));
  inUse.add(folder);
  try {
    return await work(folder);
  } finally {
    rmSync(folder, REMOVAL);
    inUse.delete(folder);
  }
}
