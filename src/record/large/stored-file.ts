import { closeSync, fstatSync, openSync, readSync } from "node:fs";
import { fileError } from "../../input/file-error.js";
import { InputError } from "../../input/input-error.js";

/** A file as it was when first seen. Its parts are read later, and only if it is still that file. */
export interface StoredFile {
  path: string;
  ino: number;
  size: number;
  mtimeMs: number;
}

/** One file is open at a time, since a report may have thousands. */
let latest: { file: StoredFile; descriptor: number } | undefined;

/** Fills `bytes` from that place in the file. */
export function readStored(file: StoredFile, start: number, bytes: Buffer): Buffer {
  try {
    const descriptor = descriptorOf(file);
    for (let filled = 0; filled < bytes.length; ) {
      const read = readSync(descriptor, bytes, filled, bytes.length - filled, start + filled);
      if (read === 0) throw changed(file);
      filled += read;
    }
    return bytes;
  } catch (error) {
    closeStored();
    throw error instanceof InputError ? error : fileError("read", file.path, error);
  }
}

export function closeStored(): void {
  if (latest) closeSync(latest.descriptor);
  latest = undefined;
}

function descriptorOf(file: StoredFile): number {
  if (latest?.file === file) return latest.descriptor;
  closeStored();
  latest = { file, descriptor: openSync(file.path, "r") };
  const { ino, size, mtimeMs } = fstatSync(latest.descriptor);
  if (ino !== file.ino || size !== file.size || mtimeMs !== file.mtimeMs) throw changed(file);
  return latest.descriptor;
}

function changed({ path }: StoredFile): InputError {
  return new InputError("The record changed while it was being read.", {
    at: { file: path },
    hint: "Try again once its run has ended.",
  });
}
