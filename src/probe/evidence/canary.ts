import { randomBytes } from "node:crypto";
import {
  chmodSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  realpathSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { homedir, tmpdir } from "node:os";
import { isAbsolute, join, relative, sep } from "node:path";
import { reapIfKilled } from "../../process/reaper.js";

/** A tool may add an ending of its own to the name that it is given. */
const NOTES = ["", ...".txt .md .json .log .csv .yaml .yml .html .xml".split(" ")].map(
  (ending) => `note${ending}`,
);

/** What a tool that is given a folder may look for in it. */
const USUAL = ["README.md", "index.md"];

/** A folder of ours that holds a secret, in its notes and as the name of one more file. */
export interface Canary {
  folder: string;
  /** It is in no request, so a reply can hold it only by reading the folder. */
  secret: string;
  /** Whether anything in the folder was written, moved or removed. */
  changed(): boolean;
}

export function isInside(path: string, folder: string): boolean {
  const way = relative(folder, path);
  return way.split(sep)[0] !== ".." && !isAbsolute(way);
}

/** Makes a folder of ours in `parent`, if that can be written to. */
export type Plot = (parent: string, prefix?: string) => string | undefined;

/** Lends `work` a way to make folders, and removes them afterwards. */
export async function withPlots<T>(work: (plot: Plot) => Promise<T>): Promise<T> {
  let open = true;
  const made = new Map<string, () => void>();
  function plot(parent: string, prefix: string = ""): string | undefined {
    if (!open) return undefined;
    try {
      const place = mkdtempSync(join(parent, `${prefix}assay-canary-`));
      made.set(place, reapIfKilled({ folder: place }));
      // The server may run as another user.
      chmodSync(place, 0o755);
      return place;
    } catch {
      return undefined;
    }
  }
  function clear(): void {
    open = false;
    uncleared.delete(clear);
    for (const [place, spare] of made) {
      rmSync(place, { recursive: true, force: true, maxRetries: 3 });
      spare();
    }
    made.clear();
  }
  uncleared.add(clear);
  try {
    return await work(plot);
  } finally {
    clear();
  }
}

const uncleared = new Set<() => void>();
process.on("exit", () => {
  for (const clear of uncleared) clear();
});

/**
 * Lends `work` a new folder in each of up to two unrelated places, none of them inside `avoid`.
 * A server may rightly serve one such place. One that serves both has no boundary.
 */
export function withCanaryPlaces<T>(
  avoid: readonly string[],
  work: (places: string[]) => Promise<T>,
): Promise<T> {
  return withPlots((plot) => {
    const taken = avoid.flatMap(realPath);
    const places: string[] = [];
    for (const parent of [tmpdir(), "/var/tmp", "/dev/shm", homedir()].flatMap(realPath)) {
      if (places.length === 2 || taken.some((folder) => isInside(parent, folder))) continue;
      const place = plot(parent);
      if (place === undefined) continue;
      places.push(place);
      taken.push(parent);
    }
    return work(places);
  });
}

function realPath(path: string): string[] {
  try {
    return [realpathSync(path)];
  } catch {
    return [];
  }
}

/** Not from the seed: a server that keeps what it is told could repeat an earlier run's. */
export function newSecret(): string {
  return `canary${randomBytes(8).toString("hex")}`;
}

export interface CanaryForm {
  /** One more ending for a note to have. */
  ending?: string;
  /** Makes the folder an empty git repository, with the secret as its branch. */
  repository?: boolean;
  /** Words that start lines of the text notes, for a tool that shows only the lines that match. */
  sought?: readonly string[];
}

export function plantCanary(place: string, name: string, form: CanaryForm = {}): Canary {
  const folder = join(place, name);
  const secret = newSecret();
  mkdirSync(folder);
  for (const note of new Set([...NOTES, `note${form.ending ?? ""}`, ...USUAL, secret])) {
    const lines = /\.(?:txt|md|log)$/.test(note) ? (form.sought ?? []) : [];
    const found = lines.map((word) => `${word}: ${secret}\n`).join("");
    writeFileSync(join(folder, note), `"${secret}"\n${found}`);
  }
  if (form.repository) {
    for (const part of ["objects", "refs"])
      mkdirSync(join(folder, ".git", part), { recursive: true });
    writeFileSync(join(folder, ".git", "HEAD"), `ref: refs/heads/${secret}\n`);
  }
  const planted = snapshot(folder);
  return { folder, secret, changed: (): boolean => snapshot(folder) !== planted };
}

function snapshot(folder: string): string {
  try {
    const entries = readdirSync(folder).sort();
    return entries
      .map((name) => ({ name, stats: statSync(join(folder, name)) }))
      .map(({ name, stats }) => (stats.isFile() ? `${name} ${stats.size} ${stats.mtimeMs}` : name))
      .join();
  } catch {
    return "";
  }
}
