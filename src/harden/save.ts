import { randomUUID } from "node:crypto";
import type { Stats } from "node:fs";
import { open, rename, rm, stat } from "node:fs/promises";
import { fileError } from "../input/file-error.js";
import { InputError } from "../input/input-error.js";
import { type Change, readExactly, realPathOf } from "./files.js";

interface Staged {
  change: Change;
  target: string;
  draft: string;
  backup: string;
}

/**
 * Replaces each file in one step, and tells `saved` of it. No file is replaced until all have a
 * backup and a draft on disk. A symbolic link stays, and its target is replaced.
 */
export async function saveChanges(
  changes: readonly Change[],
  saved: (path: string, backup: string) => void,
): Promise<void> {
  const unused = new Set<string>();
  const staged: Staged[] = [];
  try {
    for (const change of changes) staged.push(await stage(change, unused));
    for (const { path, before } of changes) {
      if (readExactly(path) === before) continue;
      const details = { at: { file: path }, hint: "Nothing was written. Run the command again." };
      throw new InputError("The file changed while it was being audited.", details);
    }
    for (const { change, target, draft, backup } of staged) {
      await rename(draft, target).catch((error) => {
        throw fileError("replace", change.path, error);
      });
      unused.delete(backup);
      saved(change.path, backup);
    }
  } finally {
    await Promise.allSettled([...unused].map((path) => rm(path, { force: true })));
  }
}

async function stage(change: Change, created: Set<string>): Promise<Staged> {
  const target = realPathOf(change.path);
  try {
    const like = await stat(target);
    const draft = `${target}.${randomUUID()}.tmp`;
    await create(draft, change.after, like, created);
    // Not ".bak": OpenClaw rotates those, and would overwrite ours.
    for (let number = 1; ; number++) {
      const backup = `${target}.assay-backup-${number}`;
      try {
        await create(backup, change.before, like, created);
        return { change, target, draft, backup };
      } catch (error) {
        if ((error as NodeJS.ErrnoException).code !== "EEXIST") throw error;
      }
    }
  } catch (error) {
    throw fileError("write beside", change.path, error);
  }
}

/** A new file with another's owner and mode, which is at no moment open to more readers. */
async function create(
  path: string,
  text: string,
  like: Stats,
  created: Set<string>,
): Promise<void> {
  const file = await open(path, "wx", 0o600);
  created.add(path);
  try {
    const { uid, gid } = await file.stat();
    if (uid !== like.uid || gid !== like.gid) await file.chown(like.uid, like.gid);
    await file.chmod(like.mode & 0o7777);
    await file.writeFile(text);
    await file.sync();
  } finally {
    await file.close();
  }
}
