import { MEGABYTE } from "../../input/bounded.js";

/** A line with its line break, or what is left of one that was too long. */
export interface Line {
  bytes: Buffer;
  /** Its middle has been thrown away. */
  isTooLong: boolean;
}

export const LINE_LIMIT_MB = 32;
export const LINE_LIMIT = LINE_LIMIT_MB * MEGABYTE;
const KEPT_OF_EACH_END = 200;

/** Splits at line feeds, holding no more than `limit` bytes and one chunk. */
export async function* linesOf(
  chunks: AsyncIterable<Buffer>,
  limit: number = LINE_LIMIT,
): AsyncGenerator<Line> {
  let pieces: Buffer[] = [];
  let length = 0;
  for await (const chunk of chunks) {
    for (let start = 0; start < chunk.length; ) {
      const feed = chunk.indexOf("\n", start);
      const end = feed < 0 ? chunk.length : feed + 1;
      pieces.push(chunk.subarray(start, end));
      length += end - start;
      start = end;
      if (length > limit) pieces = [endsOf(Buffer.concat(pieces))];
      if (feed < 0) break;
      yield { bytes: Buffer.concat(pieces), isTooLong: length > limit };
      pieces = [];
      length = 0;
    }
  }
  if (length > 0) yield { bytes: Buffer.concat(pieces), isTooLong: length > limit };
}

function endsOf(bytes: Buffer): Buffer {
  if (bytes.length <= 2 * KEPT_OF_EACH_END) return bytes;
  return Buffer.concat([bytes.subarray(0, KEPT_OF_EACH_END), bytes.subarray(-KEPT_OF_EACH_END)]);
}
