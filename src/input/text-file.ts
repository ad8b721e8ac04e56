import { isUtf8 } from "node:buffer";
import { createReadStream } from "node:fs";
import { readFile, stat } from "node:fs/promises";
import { MEGABYTE, readUpTo } from "./bounded.js";
import { fileError } from "./file-error.js";
import { InputError } from "./input-error.js";

/** The default limit, for files that people write by hand. */
const WRITTEN_FILE_LIMIT = 16 * MEGABYTE;

/** Reads a user's text file: UTF-8, or UTF-16 with a byte-order mark. Lines end in `\n`. */
export async function readTextFile(
  path: string,
  limit: number = WRITTEN_FILE_LIMIT,
): Promise<string> {
  const bytes = await readBytes(path, limit);
  try {
    return decoded(bytes).replace(/\r\n?/g, "\n");
  } catch {
    const details = { at: { file: path }, hint: "Save it as UTF-8." };
    throw new InputError("The file is not UTF-8 text.", details);
  }
}

/** `toString` takes half the memory of a decoder, which matters for a large record. */
function decoded(bytes: Buffer): string {
  if (isUtf8(bytes)) return bytes.toString("utf8").replace(/^\ufeff/, "");
  return new TextDecoder(encodingOf(bytes), { fatal: true }).decode(bytes);
}

export function fileTooLarge(file: string, limit: number): InputError {
  const message = `The file is larger than the limit of ${limit / MEGABYTE} MB.`;
  return new InputError(message, { at: { file } });
}

async function readBytes(path: string, limit: number): Promise<Buffer> {
  try {
    const file = await stat(path);
    if (file.isFile() && file.size > limit) throw fileTooLarge(path, limit);
    // Only a file whose size is known can be read in one piece, with no second copy.
    if (file.isFile() && file.size > 0) return await readFile(path);
    return await readUpTo(createReadStream(path), limit, () => fileTooLarge(path, limit));
  } catch (error) {
    throw error instanceof InputError ? error : fileError("read", path, error);
  }
}

function encodingOf(bytes: Buffer): string {
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return "utf-16le";
  if (bytes[0] === 0xfe && bytes[1] === 0xff) return "utf-16be";
  return "utf-8";
}
