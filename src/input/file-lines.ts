import { createReadStream } from "node:fs";
import { MEGABYTE } from "./bounded.js";
import { fileError } from "./file-error.js";
import { InputError } from "./input-error.js";

const LONGEST_LINE = 256 * MEGABYTE;
const NEWLINE = 10;

/** The lines of a UTF-8 file of any size, trimmed, and numbered from 1. Blank ones are left out. */
export async function* fileLines(file: string): AsyncGenerator<{ line: number; text: string }> {
  let line = 1;
  let pieces: Buffer[] = [];
  let held = 0;
  for await (const chunk of chunksOf(file)) {
    let start = 0;
    for (let end = chunk.indexOf(NEWLINE); end >= 0; end = chunk.indexOf(NEWLINE, start)) {
      const text = Buffer.concat([...pieces, chunk.subarray(start, end)])
        .toString()
        .trim();
      if (text !== "") yield { line, text };
      [line, pieces, held, start] = [line + 1, [], 0, end + 1];
    }
    pieces.push(chunk.subarray(start));
    held += chunk.length - start;
    if (held > LONGEST_LINE) {
      const message = `The line is longer than the limit of ${LONGEST_LINE / MEGABYTE} MB.`;
      throw new InputError(message, { at: { file, line } });
    }
  }
}

/** The file's chunks, and then a newline to end its last line. */
async function* chunksOf(file: string): AsyncGenerator<Buffer> {
  try {
    yield* createReadStream(file);
  } catch (error) {
    throw fileError("read", file, error);
  }
  yield Buffer.of(NEWLINE);
}
