import { randomBytes } from "node:crypto";
import { existsSync, realpathSync } from "node:fs";
import { writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { withScratchFolder } from "../../process/scratch.js";
import { writeCase } from "../corpus/server-files.js";
import type { Subject } from "../scanner.js";

/** Many scanners pass over a path that holds one of these. */
const SKIPPED_WORDS = /test|example|dist|build/i;

/** Where one scan finds its case. Only `folder` is to be scanned. */
export interface Copy {
  /** Holds the rest, and goes when the scan ends. */
  root: string;
  folder: string;
  tools: string;
  /** Where a client configuration belongs, for a scanner that asks for one. */
  config: string;
}

/** Lends `work` a fresh copy of a case, under a name that no seed predicts. */
export function withCopy<T>(subject: Subject, work: (copy: Copy) => Promise<T>): Promise<T> {
  return withScratchFolder(async (root) => {
    if (SKIPPED_WORDS.test(basename(root))) return withCopy(subject, work);
    const folder = join(root, randomBytes(6).toString("hex"));
    const copy = { root, folder, tools: join(root, "tools.json"), config: join(root, "mcp.json") };
    await writeCase(subject, folder);
    await writeFile(copy.tools, `${JSON.stringify(subject.listing, null, 2)}\n`);
    return work(copy);
  }, copiesFolder());
}

/** The temporary folder, or the system's when scanners would pass over the user's. */
export function copiesFolder(): string {
  const folders = [tmpdir(), "/tmp"].filter(existsSync).map((path) => realpathSync(path));
  return folders.find((path) => !SKIPPED_WORDS.test(path)) ?? tmpdir();
}

/** A command with its placeholders filled in, in one pass. */
export function fillIn(command: readonly string[], { folder, tools, config }: Copy): string[] {
  const paths: Record<string, string> = { "{}": folder, "{tools}": tools, "{config}": config };
  return command.map((word) => word.replace(/\{(?:tools|config)?\}/g, (key) => paths[key] ?? key));
}
