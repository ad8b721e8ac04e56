import { createHash } from "node:crypto";
import { readdirSync, readFileSync, statSync } from "node:fs";
import { join, sep } from "node:path";
import { MEGABYTE } from "../input/bounded.js";
import { InputError } from "../input/input-error.js";

const FILE_LIMIT_MB = 128;

/** A SHA-256 of a file, or of the names and contents of a folder's files. */
export function digestOf(path: string): string {
  const hash = createHash("sha256");
  for (const name of statSync(path).isDirectory() ? filesUnder(path) : [""]) {
    const content = plainFile(join(path, name));
    hash.update(`${name}\0${content.length}\0`).update(content);
  }
  return hash.digest("hex");
}

/** The files in a folder, at any depth and in a fixed order, with `/` between folders. */
export function filesUnder(folder: string): string[] {
  return readdirSync(folder, { recursive: true, encoding: "utf8" })
    .map((name) => name.replaceAll(sep, "/"))
    .filter((name) => !name.split("/").includes(".git"))
    .filter((name) => statSync(join(folder, name), { throwIfNoEntry: false })?.isFile())
    .sort();
}

function plainFile(file: string): Buffer {
  const facts = statSync(file);
  if (facts.isFile() && facts.size <= FILE_LIMIT_MB * MEGABYTE) return readFileSync(file);
  throw new InputError(`It must be a plain file of at most ${FILE_LIMIT_MB} MB.`, { at: { file } });
}
