import { isUtf8 } from "node:buffer";
import { on } from "node:events";
import { availableParallelism } from "node:os";
import { Worker } from "node:worker_threads";
import { MEGABYTE } from "../../input/bounded.js";
import { packagePath } from "../../package/paths.js";
import { type Outline, outlineOf } from "./outline.js";
import { closeStored, readStored, type StoredFile } from "./stored-file.js";

const SPARE_BYTES = 8 * MEGABYTE;
const FILES_A_THREAD = 8;
const MOST_THREADS = 4;

/** Each file's outline, in order. A file that is not UTF-8 JSON, or can't be read, has none. */
export function* outlinesHere(files: readonly StoredFile[]): Generator<Outline | undefined> {
  // Over thousands of runs, getting new memory for each would take longer than reading it.
  const spare = Buffer.allocUnsafe(SPARE_BYTES);
  for (const file of files) yield outlineIn(file, spare);
}

function outlineIn(file: StoredFile, spare: Buffer): Outline | undefined {
  const { size } = file;
  const bytes = size > spare.length ? Buffer.allocUnsafe(size) : spare.subarray(0, size);
  try {
    readStored(file, 0, bytes);
  } catch {
    return undefined;
  }
  closeStored();
  return isUtf8(bytes) ? outlineOf(bytes) : undefined;
}

/** The same, on several threads if the files are many, and so small that each can hold one. */
export async function* outlines(files: readonly StoredFile[]): AsyncGenerator<Outline | undefined> {
  const wanted = Math.floor(files.length / FILES_A_THREAD);
  const threads = Math.min(wanted, availableParallelism(), MOST_THREADS);
  if (threads < 2 || files.some(({ size }) => size > SPARE_BYTES))
    return yield* outlinesHere(files);
  const script = packagePath("dist", "src", "record", "large", "thread.js");
  const workers = Array.from({ length: threads }, (_, thread) => {
    const workerData = files.filter((_, n) => n % threads === thread);
    return new Worker(script, { workerData, execArgv: [] });
  });
  const messages = workers.map((worker) => on(worker, "message"));
  try {
    for (const n of files.keys()) yield (await messages[n % threads]?.next())?.value[0];
  } finally {
    await Promise.all(workers.map((worker) => worker.terminate()));
  }
}
