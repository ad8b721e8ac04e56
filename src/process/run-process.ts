import { lstatSync, readFileSync } from "node:fs";
import type { Readable } from "node:stream";
import { type Ending, type StartOptions, startProcess } from "./child.js";

const OUTPUT_LIMIT_MB = 32;
export const OUTPUT_LIMIT = OUTPUT_LIMIT_MB * 1024 * 1024;
export const TAIL_LENGTH = 4000;
const FINISHED = { code: 0, description: "finished" };

export interface Finished extends Ending {
  stdout: string;
  /** The end of what the child wrote to standard error. */
  stderr: string;
}

interface RunProcessOptions extends StartOptions {
  input?: string;
  /** The last text of a command that lingers when it has finished. It then ends with code 0. */
  lastWords?: string;
}

/** Runs a command to its end. It throws if the signal aborts, or the output passes its limit. */
export async function runProcess(
  command: readonly string[],
  options: RunProcessOptions = {},
): Promise<Finished> {
  const child = startProcess(command, options);
  child.stdin.end(options.input);
  const stderr = keepTail(child.stderr);
  const chunks: Buffer[] = [];
  let room = OUTPUT_LIMIT;
  let said = false;
  child.stdout.on("data", (chunk: Buffer) => {
    room -= chunk.length;
    if (room >= 0) {
      chunks.push(chunk);
      if (options.lastWords === undefined) return;
      said ||= Buffer.concat(chunks.slice(-2)).toString().endsWith(options.lastWords);
      if (said) void child.stop();
    } else {
      child.stdout.destroy();
      void child.stop();
    }
  });

  const ending = { ...(await child.ended), ...(said ? FINISHED : {}) };
  options.signal?.throwIfAborted();
  if (room < 0) throw new Error(`The command printed more than ${OUTPUT_LIMIT_MB} MB.`);
  return { ...ending, stdout: Buffer.concat(chunks).toString(), stderr: stderr() };
}

/** A file that a command wrote, under the limit on its output. A link or a pipe counts as none. */
export function readOutputFile(path: string): string | undefined {
  const facts = lstatSync(path, { throwIfNoEntry: false });
  if (!facts?.isFile()) return undefined;
  if (facts.size <= OUTPUT_LIMIT) return readFileSync(path, "utf8");
  throw new Error(`The command wrote more than ${OUTPUT_LIMIT_MB} MB.`);
}

/** Drains a stream, and gives a function that returns the last of its text so far. */
export function keepTail(stream: Readable): () => string {
  let tail = "";
  stream.setEncoding("utf8").on("data", (text: string) => {
    tail = (tail + text).slice(-TAIL_LENGTH);
  });
  return (): string => tail;
}
