import { createHash } from "node:crypto";
import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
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
  const within = (prefix: string): string[] =>
    readdirSync(join(folder, prefix), { withFileTypes: true }).flatMap((entry) => {
      if (entry.name === ".git") return [];
      const name = prefix + entry.name;
      const facts = entry.isSymbolicLink()
        ? statSync(join(folder, name), { throwIfNoEntry: false })
        : entry;
      if (facts?.isDirectory()) return within(`${name}/`);
      return facts?.isFile() ? name : [];
    });
  return within("").sort();
}

function plainFile(file: string): Buffer {
  const facts = statSync(file);
  if (facts.isFile() && facts.size <= FILE_LIMIT_MB * MEGABYTE) return readFileSync(file);
  throw new InputError(`It must be a plain file of at most ${FILE_LIMIT_MB} MB.`, { at: { file } });
}
