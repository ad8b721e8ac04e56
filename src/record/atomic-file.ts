import { open, rename, rm } from "node:fs/promises";
import { fileError } from "../input/file-error.js";

/** Writes a file so that a reader, or a crash, finds the old one or the new one and no mixture. */
export async function writeFileAtomically(path: string, text: string): Promise<void> {
  const draft = `${path}.${process.pid}.tmp`;
  try {
    const file = await open(draft, "w");
    try {
      await file.writeFile(text);
      await file.sync();
    } finally {
      await file.close();
    }
    await rename(draft, path);
  } catch (error) {
    await rm(draft, { force: true }).catch(() => {});
    throw fileError("write", path, error);
  }
}
