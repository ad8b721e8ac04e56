import { existsSync, mkdirSync, readdirSync, realpathSync, statSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, join, resolve, sep } from "node:path";
import { packagePath } from "../../../package/paths.js";
import type { Confinement } from "../../../process/sandbox.js";
import { RUN_FILES } from "../../../record/run-files.js";
import { copiesFolder } from "../../blind/copy.js";
import { PREBUILT_FOLDER } from "../../corpus/prebuilt.js";
import { RAW_FOLDER } from "../../kept.js";
import type { Setting } from "../../scanner.js";
import { scansFolder } from "./reuse.js";

export type Disk = Omit<Confinement, "writable" | "network">;

/** For an installed scanner: hides the labels, the user's home and other scans. */
export function closedDisk(needed: readonly string[], setting: Setting, network: boolean): Disk {
  // A socket in /run is a way out, but the resolver's settings may lie there too.
  const sockets = network ? [] : ["/run"];
  const hidden = real([homedir(), copiesFolder(), packagePath(), setting.out, ...sockets])
    .concat(labelledFolders(setting))
    .filter((folder) => folder !== dirname(folder));
  return {
    hidden,
    readable: needed.filter((path) => existsSync(path) && ![...hidden, "/"].includes(path)),
  };
}

/** For the user's own program: hides the labels, and leaves the rest of the disk as it is. */
export function openDisk(command: readonly string[], cwd: string, setting: Setting): Disk {
  const named = real([cwd, ...command.map((word) => resolve(cwd, pathIn(word)))]);
  return {
    openDisk: true,
    hidden: labelledFolders(setting),
    hiddenFiles: real(Object.values(RUN_FILES).map((name) => join(setting.out, name))),
    readable: real(setting.corpora).flatMap((corpus) => keptBesideCases(corpus, named)),
  };
}

/** The path that a word of a command may be, as in `--config=PATH`. */
export function pathIn(word: string): string {
  return word.replace(/^-[\w-]+=/, "");
}

function labelledFolders({ corpora, out }: Setting): string[] {
  try {
    // What does not exist can't be hidden, and a scanner could then make it and fill it.
    mkdirSync(scansFolder(), { recursive: true });
  } catch {
    // Nor can a scanner write there.
  }
  const bundled = [packagePath("corpus"), PREBUILT_FOLDER];
  return real([...corpora, ...bundled, join(out, RAW_FOLDER), scansFolder()]);
}

/** A script in the corpus's folder stays readable, with all there that is not a case or history. */
function keptBesideCases(corpus: string, named: readonly string[]): string[] {
  const inside = named.filter((path) => join(path, sep).startsWith(join(corpus, sep)));
  if (inside.length === 0) return [];
  const others = readdirSync(corpus)
    .filter((name) => name !== ".git" && !existsSync(join(corpus, name, "case.yaml")))
    .map((name) => join(corpus, name));
  return [...others.filter(existsSync), ...inside.filter((path) => statSync(path).isFile())];
}

function real(paths: readonly string[]): string[] {
  return [...new Set(paths.filter(existsSync).map((path) => realpathSync(path)))];
}
