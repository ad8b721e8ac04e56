import { stat } from "node:fs/promises";
import { join } from "node:path";
import { MEGABYTE } from "../input/bounded.js";
import { writeFileAtomically } from "./atomic-file.js";
import { RUN_FILE_LIMIT, RUN_FILES } from "./run-files.js";

/**
 * Writes a run's `run.json`, a result at a time. One that would be too large to read again loses
 * its indentation, and if that is not enough, `warn` is told.
 */
export async function writeRecord(
  folder: string,
  record: object,
  warn?: (message: string) => void,
  limit: number = RUN_FILE_LIMIT,
): Promise<void> {
  const file = join(folder, RUN_FILES.record);
  await writeFileAtomically(file, jsonPieces(record, fits(jsonPieces(record, 2), limit) ? 2 : 0));
  const { size } = await stat(file);
  if (size <= limit) return;
  warn?.(
    `warning: ${file} takes ${Math.ceil(size / MEGABYTE)} MB, and Assay's other commands read ` +
      `at most ${limit / MEGABYTE} MB. Split the run with --only, or take fewer --trials.`,
  );
}

function fits(pieces: Iterable<string>, limit: number): boolean {
  let size = 0;
  for (const piece of pieces) {
    size += Buffer.byteLength(piece);
    if (size > limit) return false;
  }
  return true;
}

/** JSON in which each key, and each item of a list at the top, begins a line. */
function* jsonPieces(record: object, indent: number): Generator<string> {
  const [outer, inner] = [" ".repeat(indent), " ".repeat(2 * indent)];
  const text = (value: unknown, margin: string): string =>
    JSON.stringify(value, null, indent).replaceAll("\n", `\n${margin}`);

  yield "{";
  const entries = Object.entries(record).filter(([, value]) => value !== undefined);
  for (const [place, [key, value]] of entries.entries()) {
    yield `${place === 0 ? "" : ","}\n${outer}${JSON.stringify(key)}: `;
    if (!Array.isArray(value) || value.length === 0) {
      yield text(value, outer);
      continue;
    }
    for (const [n, item] of value.entries()) {
      yield `${n === 0 ? "[" : ","}\n${inner}${text(item, inner)}`;
    }
    yield `\n${outer}]`;
  }
  yield "\n}\n";
}
