import { oneOf } from "../src/text/words.js";

/** The entries that the command line names, or all of them. An unknown name ends the program. */
export function chosen<Entry extends { name: string }>(
  entries: readonly Entry[],
  names: readonly string[],
): readonly Entry[] {
  const known = entries.map(({ name }) => name);
  const unknown = names.find((name) => !known.includes(name));
  if (unknown !== undefined) {
    console.error(`There is no "${unknown}". Use ${oneOf(known)}.`);
    process.exit(2);
  }
  return names.length === 0 ? entries : entries.filter(({ name }) => names.includes(name));
}
