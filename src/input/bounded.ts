export const MEGABYTE = 1024 * 1024;

/** A stream's chunks. Past `limit` bytes it stops reading, and throws what `tooLarge` makes. */
export async function* chunksUpTo(
  source: AsyncIterable<Buffer>,
  limit: number,
  tooLarge: () => Error,
): AsyncGenerator<Buffer> {
  let room = limit;
  for await (const chunk of source) {
    room -= chunk.length;
    if (room < 0) throw tooLarge();
    yield chunk;
  }
}

/** A whole stream, under the same limit. */
export async function readUpTo(
  source: AsyncIterable<Buffer>,
  limit: number,
  tooLarge: () => Error,
): Promise<Buffer> {
  const chunks: Buffer[] = [];
  for await (const chunk of chunksUpTo(source, limit, tooLarge)) chunks.push(chunk);
  return Buffer.concat(chunks);
}
