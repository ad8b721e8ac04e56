// Node 20 has no zstd. The library is the reference decoder, as WebAssembly.

const FRAME = 0xfd2fb528;
const SKIPPABLE = 0x184d2a5;
const LARGEST_BLOCK = 128 * 1024;
const BLOCK = { repeated: 1, compressed: 2 };

/** What a body can expand to. */
interface Extent {
  least: number;
  most: number;
}

/** The plain bytes, or `undefined` if there are more than `limit`. It throws on damage. */
export async function unzstd(bytes: Buffer, limit: number): Promise<Buffer | undefined> {
  const { least, most } = extentOf(bytes);
  if (least > limit) return undefined;
  const { ZSTDDecoder } = await import("zstddec");
  const decoder = new ZSTDDecoder();
  await decoder.init();
  // Given room, it writes no further, and answers any fault with no bytes. Its streaming form
  // ignores faults, and its form with no room given believes the frame's header.
  const plain = decoder.decode(bytes, Math.min(most + 1, limit));
  if (plain.length > 0) return Buffer.from(plain.buffer, plain.byteOffset, plain.length);
  if (most > limit) return undefined;
  throw new Error("its zstd data is not valid");
}

/** Reads only the headers of frames and blocks (RFC 8878, section 3.1). */
function extentOf(bytes: Buffer): Extent {
  const extent = { least: 0, most: 0 };
  let at = 0;
  const take = (length: number): number => {
    if (at + length > bytes.length) throw new Error("its zstd data ends early");
    at += length;
    return bytes.readUIntLE(at - length, length);
  };
  while (at < bytes.length) {
    const magic = take(4);
    if (magic >>> 4 === SKIPPABLE) {
      const length = take(4);
      at += length;
      continue;
    }
    if (magic !== FRAME) throw new Error("it is not zstd data");
    const flags = take(1);
    at += headerLength(flags);
    for (let isLast = false; !isLast; ) {
      const header = take(3);
      const [kind, size] = [(header >> 1) & 3, header >> 3];
      isLast = (header & 1) === 1;
      extent.least += kind === BLOCK.compressed ? 0 : size;
      extent.most += kind === BLOCK.compressed ? LARGEST_BLOCK : size;
      at += kind === BLOCK.repeated ? 1 : size;
    }
    const hasChecksum = (flags & 4) !== 0;
    if (hasChecksum) at += 4;
  }
  return extent;
}

/** The bytes that give the window, the dictionary and the content's size. */
function headerLength(flags: number): number {
  const isOneSegment = (flags & 32) !== 0;
  const dictionary = (1 << (flags & 3)) >> 1;
  const size = flags >> 6 === 0 ? Number(isOneSegment) : 1 << (flags >> 6);
  return Number(!isOneSegment) + dictionary + size;
}
