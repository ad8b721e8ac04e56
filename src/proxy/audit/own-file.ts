import { mkdirSync, openSync, readSync } from "node:fs";
import { dirname } from "node:path";
import { fileError } from "../../input/file-error.js";

/** Opens a file to read and add to. A new one is its owner's alone. `what` names it in an error. */
export function openOwnFile(path: string, what: string): number {
  try {
    mkdirSync(dirname(path), { recursive: true });
    return openSync(path, "a+", 0o600);
  } catch (error) {
    throw fileError(`write ${what}`, path, error);
  }
}

export function textAt(file: number, position: number, length: number): string {
  const bytes = Buffer.alloc(length);
  return bytes.toString("utf8", 0, readSync(file, bytes, 0, length, position));
}
