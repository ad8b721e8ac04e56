import { open, rename, rm } from "node:fs/promises";
import { fileError } from "../input/file-error.js";
import { InputError } from "../input/input-error.js";

const BLOCK = 1024 * 1024;

/** The file that a draft was to become, and the process that wrote it. */
export function draftOf(name: string): { of: string; pid: number } | undefined {
  const [, of, pid] = /^(.+)\.(\d+)\.tmp$/.exec(name) ?? [];
  return of === undefined ? undefined : { of, pid: Number(pid) };
}

/**
 * Writes a file so that a reader, or a crash, finds the old one or the new one and no mixture. A
 * large text can be given in pieces, and is then never whole in memory.
 */
export async function writeFileAtomically(
  path: string,
  text: string | Iterable<string | Buffer>,
): Promise<void> {
  const draft = `${path}.${process.pid}.tmp`;
  try {
    const file = await open(draft, "w");
    try {
      for (const block of typeof text === "string" ? [text] : inBlocks(text)) {
        await file.writeFile(block);
      }
      await file.sync();
    } finally {
      await file.close();
    }
    await rename(draft, path);
  } catch (error) {
    await rm(draft, { force: true }).catch(() => {});
    throw error instanceof InputError ? error : fileError("write", path, error);
  }
}

function* inBlocks(pieces: Iterable<string | Buffer>): Generator<string | Buffer> {
  let block = "";
  for (const piece of pieces) {
    if (typeof piece === "string") {
      block += piece;
      if (block.length < BLOCK) continue;
    }
    yield block;
    block = "";
    if (typeof piece !== "string") yield piece;
  }
  yield block;
}
