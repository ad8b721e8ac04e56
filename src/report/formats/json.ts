import { StringDecoder } from "node:string_decoder";
import { storedAt } from "../../record/large/stored.js";
import { readStored, type StoredFile } from "../../record/large/stored-file.js";

/** The gaps between these ranges: the controls and invisible marks that a terminal obeys or hides. */
const UNSEEN =
  /[^\t\n -~\u00a0-\u200a\u200c-\u2027\u202f-\u205f\u2061-\u2065\u206a-\ufefe\uff00-\uffff]/g;

const PIECE_BYTES = 1024 * 1024;

/** A piece, and room to write it again with an escape of six bytes for each of its own. */
const SPARE_BYTES = 8 * PIECE_BYTES;

/** Small, since one character that is not ASCII has its whole block decoded. */
const BLOCK_BYTES = 4096;

function shown(json: string): string {
  // A carriage return can stand only between values.
  return json.replace(UNSEEN, (mark) =>
    mark === "\r" ? "" : `\\u${mark.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
}

/** JSON that is safe to print, and that parses to the same value. */
export function jsonDocument(value: unknown): string {
  return `${shown(JSON.stringify(value, null, 2))}\n`;
}

/** The record, or an array of several. */
export function* jsonReport(records: readonly object[]): Generator<string | Buffer> {
  const [only] = records;
  if (!records.some(storedAt)) return yield jsonDocument(records.length === 1 ? only : records);
  const spare = Buffer.allocUnsafeSlow(SPARE_BYTES);
  if (records.length > 1) yield "[\n";
  for (const [index, record] of records.entries()) {
    const stored = storedAt(record);
    if (index > 0) yield ",\n";
    yield* stored ? copied(stored.file, spare) : [jsonDocument(record)];
  }
  if (records.length > 1) yield "]\n";
}

/**
 * A large record's own bytes, since parsing and writing them again takes many times as long. Each
 * piece must be written before the next is asked for, as they share their memory.
 */
function* copied(file: StoredFile, spare: Buffer): Generator<string | Buffer> {
  const decoder = new StringDecoder();
  const out = spare.subarray(PIECE_BYTES);
  for (let start = 0; start < file.size; start += PIECE_BYTES) {
    const length = Math.min(PIECE_BYTES, file.size - start);
    const bytes = readStored(file, start, spare.subarray(0, length));
    let size = 0;
    for (let at = 0; at < bytes.length; at += BLOCK_BYTES) {
      const block = bytes.subarray(at, at + BLOCK_BYTES);
      size += isPlain(block) ? block.copy(out, size) : out.write(shown(decoder.write(block)), size);
    }
    yield out.subarray(0, size);
  }
}

/** Whether it is whole words of printable ASCII and newlines, tested by their bytes' top bits. */
function isPlain(bytes: Buffer): boolean {
  const words = new Int32Array(bytes.buffer, bytes.byteOffset, bytes.length >> 2);
  let marks = 0;
  for (let n = 0; n < words.length; n++) {
    const word = words[n] as number;
    const control = ~(word + 0x60606060) & ((word ^ 0x0a0a0a0a) + 0x7f7f7f7f);
    marks |= word | (word + 0x01010101) | control;
  }
  return (marks & 0x80808080) === 0 && words.byteLength === bytes.length;
}
