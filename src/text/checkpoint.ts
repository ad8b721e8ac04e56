/** Told how many characters the next step will take on at once. It throws to abandon the work. */
export type Watcher = (characters: number) => void;

let watcher: Watcher | undefined;

/** A place at which work on outside text may be abandoned, with nothing shared left half done. */
export function checkpoint(characters: number = 0): void {
  watcher?.(characters);
}

/** Runs `work`, which must not wait, and tells `next` of each checkpoint. */
export function watched<T>(next: Watcher, work: () => T): T {
  const outer = watcher;
  watcher = next;
  try {
    return work();
  } finally {
    watcher = outer;
  }
}
