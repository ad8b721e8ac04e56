// Finds where JSON values end, several times sooner than parsing them. It checks only that
// strings and brackets close, so what is used must still go through `JSON.parse`.

const SPACE = 0x20;
const QUOTE = 0x22;
const COMMA = 0x2c;
const COLON = 0x3a;
const CLOSE_LIST = 0x5d;
const CLOSE_OBJECT = 0x7d;
export const OPEN_LIST = 0x5b;
export const OPEN_OBJECT = 0x7b;

/** Well short of where `JSON.stringify` runs out of stack. */
export const DEEPEST_NESTING = 1000;

/** The bytes are not JSON, or nest too deep. */
export class Unwalkable extends Error {}

export class JsonWalk {
  private readonly words: DataView;

  constructor(readonly bytes: Buffer) {
    this.words = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  }

  /** The first place from `at` that is not white space. */
  skipSpace(at: number): number {
    let place = at;
    while ((this.bytes[place] ?? QUOTE) <= SPACE) place++;
    return place;
  }

  /** The place after the value that starts at `at`. */
  end(at: number): number {
    const { bytes } = this;
    const first = bytes[at];
    if (first === QUOTE || first === OPEN_OBJECT || first === OPEN_LIST) {
      return endOfEnclosed(bytes, this.words, at);
    }
    let place = at;
    while (isInWord(bytes[place])) place++;
    if (place === at) throw new Unwalkable();
    return place;
  }

  /** Walks the list or object at `at`. `visit` is given each entry's start, and returns its end. */
  entries(at: number, visit: (start: number) => number): number {
    const close = this.bytes[at] === OPEN_LIST ? CLOSE_LIST : CLOSE_OBJECT;
    let place = this.skipSpace(at + 1);
    if (this.bytes[place] === close) return place + 1;
    for (;;) {
      place = this.skipSpace(visit(place));
      if (this.bytes[place] === close) return place + 1;
      if (this.bytes[place] !== COMMA) throw new Unwalkable();
      place = this.skipSpace(place + 1);
    }
  }

  /** Walks the object at `at`. `visit` is given the values of `keys`, and returns each one's end. */
  members<Key extends string>(
    at: number,
    keys: readonly Key[],
    visit: (key: Key, start: number) => number,
  ): number {
    return this.entries(at, (start) => {
      if (this.bytes[start] !== QUOTE) throw new Unwalkable();
      const end = this.end(start);
      const colon = this.skipSpace(end);
      if (this.bytes[colon] !== COLON) throw new Unwalkable();
      const value = this.skipSpace(colon + 1);
      for (const key of keys) if (this.spells(key, start + 1, end - 1)) return visit(key, value);
      return this.end(value);
    });
  }

  private spells(key: string, start: number, end: number): boolean {
    if (end - start !== key.length) return false;
    for (let n = 0; n < key.length; n++) {
      if (this.bytes[start + n] !== key.charCodeAt(n)) return false;
    }
    return true;
  }
}

/**
 * The place after the string, list or object at `at`. Gigabytes go through this loop, and it takes
 * half the time with its numbers written in place, and with four bytes looked at in one step.
 */
function endOfEnclosed(bytes: Buffer, words: DataView, at: number): number {
  const { length } = bytes;
  let depth = 0;
  for (let place = at; place < length; place++) {
    const byte = bytes[place] as number;
    if (byte === 0x22) {
      place = closingQuote(bytes, words, place);
      if (depth === 0 && place < length) return place + 1;
    } else if (byte === 0x0a) {
      // Half of a record is indentation.
      while (place + 4 < length && words.getInt32(place + 1, true) === 0x20202020) place += 4;
    } else if ((byte | 0x20) === 0x7b) {
      if (++depth > DEEPEST_NESTING) break;
    } else if ((byte | 0x20) === 0x7d && --depth === 0) return place + 1;
  }
  throw new Unwalkable();
}

/** Past the last byte, if the string never closes. */
function closingQuote(bytes: Buffer, words: DataView, opening: number): number {
  const { length } = bytes;
  let place = opening + 1;
  while (place < length) {
    for (; place + 4 < length; place += 4) {
      // A quote or a backslash becomes a byte of 0, and the lowest such byte gets its top bit set.
      const word = words.getInt32(place, true);
      const quotes = word ^ 0x22222222;
      const escapes = word ^ 0x5c5c5c5c;
      const marks = ((quotes - 0x01010101) | (escapes - 0x01010101)) & ~word & 0x80808080;
      if (marks === 0) continue;
      place += (31 - Math.clz32(marks & -marks)) >> 3;
      break;
    }
    if (bytes[place] === 0x22) break;
    place += bytes[place] === 0x5c ? 2 : 1;
  }
  return place;
}

/** Whether a byte may be part of a number, `true`, `false` or `null`. */
function isInWord(byte: number = SPACE): boolean {
  return byte > SPACE && byte !== COMMA && byte !== CLOSE_OBJECT && byte !== CLOSE_LIST;
}
