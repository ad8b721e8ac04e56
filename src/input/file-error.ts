import { quote } from "../text/printable.js";
import { messageOf } from "../text/words.js";
import { InputError } from "./input-error.js";

const CAUSES: Record<string, string> = {
  EACCES: "permission is denied",
  EEXIST: "a file of that name is in the way",
  EISDIR: "it is a folder",
  ENOENT: "it does not exist",
  ENOSPC: "the disk is full",
  ENOTDIR: "part of its path is not a folder",
  EPERM: "permission is denied",
  EROFS: "the disk is read-only",
};

/** A file system's error in plain words: `fileError("read", path, error)`. */
export function fileError(verb: string, path: string, error: unknown): InputError {
  const cause = CAUSES[(error as NodeJS.ErrnoException).code ?? ""] ?? messageOf(error);
  return new InputError(`Can't ${verb} ${quote(path, 1000)}: ${cause}.`);
}
