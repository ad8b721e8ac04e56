import { randomBytes } from "node:crypto";
import { existsSync, mkdirSync, realpathSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { withScratchFolder } from "../../process/scratch.js";
import { writeCase } from "../corpus/server-files.js";
import type { Subject } from "../scanner.js";

/** Many scanners pass over a path that holds one of these. */
export const SKIPPED_WORDS = /test|example|dist|build/i;

/** Where one scan finds its case. Only `folder` is to be scanned. */
export interface Copy {
  /** Holds the rest, and goes when the scan ends. */
  root: string;
  folder: string;
  tools: string;
  /** Where a client configuration belongs, for a scanner that asks for one. */
  config: string;
}

/** Lends `work` a new folder that no scanner passes over. */
export function withScanFolder<T>(
  work: (root: string) => Promise<T>,
  parent: string = copiesFolder(),
): Promise<T> {
  return withScratchFolder(
    (root) => (SKIPPED_WORDS.test(basename(root)) ? withScanFolder(work, parent) : work(root)),
    parent,
  );
}

/** Writes a fresh copy of a case in `root`, under a name that no seed predicts. */
export function writeCopy(subject: Subject, root: string): Copy {
  const folder = join(root, randomBytes(6).toString("hex"));
  mkdirSync(folder);
  writeCase(subject, folder);
  return { root, folder, tools: join(root, "tools.json"), config: join(root, "mcp.json") };
}

/** Writes the case's `tools/list` result beside its copy. */
export function writeListing({ listing }: Subject, { tools }: Copy): void {
  writeFileSync(tools, `${JSON.stringify(listing, null, 2)}\n`);
}

/** The temporary folder, or the system's when scanners would pass over the user's. */
export function copiesFolder(): string {
  const folders = [tmpdir(), "/tmp"].filter(existsSync).map((path) => realpathSync(path));
  return folders.find((path) => !SKIPPED_WORDS.test(path)) ?? tmpdir();
}

/** A command with its placeholders, such as `{tools}`, filled in, in one pass. */
export function fillIn(command: readonly string[], paths: Record<string, string>): string[] {
  return command.map((word) => word.replace(/\{[a-z]*\}/g, (key) => paths[key] ?? key));
}
