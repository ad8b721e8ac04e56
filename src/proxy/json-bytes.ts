import { countValues } from "../models/value-limit.js";

export const QUOTE = 0x22;
export const COLON = 0x3a;
export const LIST = 0x5b;
export const OBJECT = 0x7b;
const COMMA = 0x2c;
const BACKSLASH = 0x5c;
const LIST_END = 0x5d;
const OBJECT_END = 0x7d;
const END = -1;

/**
 * Finds where JSON's values begin and end, and leaves what is inside them to `JSON.parse`. It
 * throws a `SyntaxError` for a fault between them.
 */
export class JsonBytes {
  readonly #bytes: Buffer;
  #at: number;

  constructor(bytes: Buffer) {
    this.#bytes = bytes;
    const hasByteOrderMark = bytes[0] === 0xef && bytes[1] === 0xbb && bytes[2] === 0xbf;
    this.#at = hasByteOrderMark ? 3 : 0;
  }

  /** The next byte that is not white space. */
  peek(): number {
    for (; ; this.#at++) {
      const byte = this.#bytes[this.#at] ?? END;
      if (byte !== 0x20 && byte !== 0x0a && byte !== 0x0d && byte !== 0x09) return byte;
    }
  }

  expect(byte: number): void {
    if (!this.#take(byte)) throw new SyntaxError("The text is not JSON.");
  }

  expectEnd(): void {
    this.expect(END);
  }

  get at(): number {
    return this.#at;
  }

  /** The bytes between two places, apart from the rest. */
  copy(start: number, end: number): Buffer {
    const copy = Buffer.allocUnsafeSlow(end - start);
    this.#bytes.copy(copy, 0, start, end);
    return copy;
  }

  /** Has `read` move past each of a list's items or an object's members. */
  each(opener: number, read: () => void): void {
    const closer = opener === LIST ? LIST_END : OBJECT_END;
    this.expect(opener);
    if (this.#take(closer)) return;
    do read();
    while (this.#take(COMMA));
    this.expect(closer);
  }

  /** Moves past these very bytes, if they come next. */
  skip(known: Uint8Array): boolean {
    this.peek();
    const end = this.#at + known.length;
    if (end > this.#bytes.length) return false;
    if (this.#bytes.compare(known, 0, known.length, this.#at, end) !== 0) return false;
    this.#at = end;
    return true;
  }

  /** Moves past one value, and counts those in it against the limit. */
  value(): { bytes: Buffer; values: number } {
    this.peek();
    const [bytes, start] = [this.#bytes, this.#at];
    let values = 1;
    let depth = 0;
    let at = start;
    while (at < bytes.length) {
      const byte = bytes[at];
      const isCloser = byte === LIST_END || byte === OBJECT_END;
      if (depth === 0 && (isCloser || byte === COMMA)) break;
      at = byte === QUOTE ? endOfString(bytes, at) : at + 1;
      if (byte === LIST || byte === OBJECT) depth++;
      if (byte === LIST || byte === OBJECT || byte === COMMA) values++;
      if (isCloser) depth--;
      if (depth === 0 && (isCloser || byte === QUOTE)) break;
    }
    countValues(values);
    this.#at = at;
    return { bytes: bytes.subarray(start, at), values };
  }

  #take(byte: number): boolean {
    if (this.peek() !== byte) return false;
    this.#at++;
    return true;
  }
}

/** Counts the values of a JSON text against the limit. */
export function countValuesOf(bytes: Buffer): void {
  new JsonBytes(bytes).value();
}

function endOfString(bytes: Buffer, start: number): number {
  let at = start + 1;
  while (at < bytes.length && bytes[at] !== QUOTE) at += bytes[at] === BACKSLASH ? 2 : 1;
  return Math.min(at + 1, bytes.length);
}
