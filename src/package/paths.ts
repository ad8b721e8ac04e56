import { createRequire } from "node:module";
import { homedir } from "node:os";
import { dirname, join, resolve } from "node:path";

const root = dirname(createRequire(import.meta.url).resolve("agent-assay/package.json"));

/** A file or folder that ships with this copy of Assay, such as `packagePath("corpus")`. */
export function packagePath(...parts: string[]): string {
  return join(root, ...parts);
}

/** A place in the user's cache, where Assay installs programs on demand. */
export function cachePath(...parts: string[]): string {
  const { ASSAY_CACHE, XDG_CACHE_HOME, LOCALAPPDATA } = process.env;
  const userCache = XDG_CACHE_HOME || LOCALAPPDATA || join(homedir(), ".cache");
  return resolve(ASSAY_CACHE || join(userCache, "assay"), ...parts);
}
