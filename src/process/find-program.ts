import { accessSync, constants, statSync } from "node:fs";
import { basename, delimiter, resolve } from "node:path";

/** The full path of a program, given by name or by path; undefined when there is none. */
export function findProgram(name: string): string | undefined {
  const folders = basename(name) === name ? (process.env.PATH ?? "").split(delimiter) : ["."];
  const endings = ["", ...(process.env.PATHEXT?.split(delimiter) ?? [])];
  return folders
    .flatMap((folder) => endings.map((ending) => resolve(folder, name + ending)))
    .find(isProgram);
}

export function findPython(): string | undefined {
  return findProgram("python3") ?? findProgram("python");
}

function isProgram(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return statSync(path).isFile();
  } catch {
    return false;
  }
}
