import { realpathSync } from "node:fs";
import { basename } from "node:path";
import { fileError } from "../../input/file-error.js";
import { InputError } from "../../input/input-error.js";
import type { InstallOptions } from "../../process/python-env.js";
import { digestOf } from "../path-digest.js";

/** Rules that do not come with their scanner. */
export interface Rules {
  /** Where they come from, for the record. */
  source: string;
  sha256: string;
  /** Their file or folder, fetched if need be. */
  path(options: InstallOptions): Promise<string>;
}

/** The rules in a file or folder of the user's. */
export function localRules(given: string): Rules {
  try {
    const path = realpathSync(given);
    return { source: basename(path), sha256: digestOf(path), path: async () => path };
  } catch (error) {
    throw error instanceof InputError ? error : fileError("read", given, error);
  }
}
