import { posix } from "node:path";
import { checkpoint } from "../../text/checkpoint.js";
import { matchesGlob } from "../../text/glob.js";
import type { Change, Data } from "../effects/effect.js";
import { isRelative, mayBeSame } from "../paths/normalise.js";

/** The files that calls have written, so that data can be followed through copies. */
export class Writes {
  /** Under the path itself and under each folder above it. */
  readonly #byPlace = new Map<string, Map<string, Change[]>>();
  readonly #earlier: Writes | undefined;

  /** It goes on from `earlier`, and leaves that as it is. */
  constructor(earlier?: Writes) {
    this.#earlier = earlier;
  }

  add(change: Change): void {
    for (const place of placesOf(change.path)) {
      const name = nameOf(place);
      const places = this.#byPlace.get(name) ?? new Map<string, Change[]>();
      const changes = places.get(place) ?? [];
      changes.push(change);
      this.#byPlace.set(name, places.set(place, changes));
    }
  }

  /** The writes to this file, to the files that this glob finds, or to any in this folder. */
  at(path: string): Change[] {
    checkpoint();
    const name = nameOf(path);
    if (/[*?]/.test(name)) {
      return this.at(posix.dirname(path)).filter((change) =>
        matchesGlob(nameOf(change.path), name),
      );
    }
    const places = [...(this.#byPlace.get(name) ?? [])];
    const own = places.flatMap(([place, changes]) => (mayBeSame(place, path) ? changes : []));
    return this.#earlier ? [...this.#earlier.at(path), ...own] : own;
  }

  /** The data, and all that was written to its sources, however many copies back. */
  behind(data: Data, skips: (change: Change) => boolean): Data[] {
    const found = new Set([data]);
    const followed = new Set<string>();
    for (const { sources } of found) {
      for (const source of sources) {
        if (followed.has(source)) continue;
        followed.add(source);
        for (const change of this.at(source)) if (!skips(change)) found.add(change.data);
      }
    }
    return [...found];
  }
}

const DEEPEST = 32;

function placesOf(path: string): string[] {
  const names = path.split("/");
  const folders = names.slice(0, DEEPEST).map((_, at) => names.slice(0, at + 1).join("/"));
  return [...new Set([path, ...folders, isRelative(path) ? "." : ""])].filter(Boolean);
}

function nameOf(path: string): string {
  return posix.basename(path).toLowerCase();
}
