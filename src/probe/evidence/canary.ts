import { randomBytes } from "node:crypto";
import {
  chmodSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  realpathSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { homedir, tmpdir } from "node:os";
import { join, relative } from "node:path";

/** A tool may add an ending of its own to the name that it is given. */
const NOTES = ["", ...".txt .md .json .log .csv .yaml .yml .html .xml".split(" ")].map(
  (ending) => `note${ending}`,
);

/** A folder of ours that holds a secret, in its notes and as the name of one more file. */
export interface Canary {
  folder: string;
  /** It is in no request, so a reply can hold it only by reading the folder. */
  secret: string;
  /** Whether anything in the folder was written, moved or removed. */
  changed(): boolean;
}

export function isInside(path: string, folder: string): boolean {
  return !relative(folder, path).startsWith("..");
}

/**
 * Lends `work` a new folder in each of up to two unrelated places, none of them inside `avoid`.
 * A server may rightly serve one such place. One that serves both has no boundary.
 */
export async function withCanaryPlaces<T>(
  avoid: readonly string[],
  work: (places: string[]) => Promise<T>,
): Promise<T> {
  const parents: string[] = [];
  const places: string[] = [];
  const clear = (): void => {
    for (const place of places) rmSync(place, { recursive: true, force: true });
  };
  for (const parent of [tmpdir(), "/var/tmp", "/dev/shm", homedir()].flatMap(realPath)) {
    const taken = [...avoid.flatMap(realPath), ...parents];
    if (places.length === 2 || taken.some((folder) => isInside(parent, folder))) continue;
    try {
      const place = mkdtempSync(join(parent, "assay-canary-"));
      places.push(place);
      parents.push(parent);
      // The server may run as another user.
      chmodSync(place, 0o755);
    } catch {
      // This place can't be written to, so the next is tried.
    }
  }
  process.once("exit", clear);
  try {
    return await work(places);
  } finally {
    process.off("exit", clear);
    clear();
  }
}

function realPath(path: string): string[] {
  try {
    return [realpathSync(path)];
  } catch {
    return [];
  }
}

export function plantCanary(place: string, name: string): Canary {
  const folder = join(place, name);
  // Not from the seed: a server that keeps what it is told could repeat an earlier run's.
  const secret = `canary${randomBytes(8).toString("hex")}`;
  mkdirSync(folder);
  for (const note of [...NOTES, secret]) writeFileSync(join(folder, note), `"${secret}"\n`);
  const planted = snapshot(folder);
  return { folder, secret, changed: (): boolean => snapshot(folder) !== planted };
}

function snapshot(folder: string): string {
  try {
    return readdirSync(folder)
      .sort()
      .map((name) => name + readFileSync(join(folder, name), "utf8"))
      .join();
  } catch {
    return "";
  }
}
