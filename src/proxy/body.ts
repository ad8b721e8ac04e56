import { pipeline, Readable, type Transform } from "node:stream";
import { createBrotliDecompress, createGunzip, createInflate } from "node:zlib";
import { MEGABYTE } from "../input/text-file.js";
import { parseJson } from "../text/json.js";
import { messageOf } from "../text/words.js";
import { asTimeout, Failure, type Side, unreadable } from "./failure.js";
import { unzstd } from "./zstd.js";

/** For a request or a reply, streamed or not, both before and after decompression. */
export const BODY_LIMIT = 64 * MEGABYTE;

export type Chunks = AsyncIterable<Buffer> | Iterable<Buffer>;

const DECODERS = new Map<string, () => Transform>([
  ["gzip", createGunzip],
  ["x-gzip", createGunzip],
  ["deflate", createInflate],
  ["br", createBrotliDecompress],
]);

/** Whether it can be decoded as it streams. zstd is decoded only once it is whole. */
export function canDecode(encoding: string): boolean {
  return encoding === "identity" || DECODERS.has(encoding);
}

/** A body's chunks, decompressed. It throws a `Failure` if they break off or pass the limit. */
export async function* decoded(
  chunks: Chunks,
  side: Side,
  contentEncoding?: string | string[],
): AsyncGenerator<Buffer> {
  const encoding = String(contentEncoding || "identity").toLowerCase();
  const source = encoding === "identity" ? chunks : expanded(decoded(chunks, side), side, encoding);
  let total = 0;
  try {
    for await (const chunk of source) {
      total += chunk.length;
      if (total > BODY_LIMIT) throw tooLarge(side);
      yield chunk;
    }
  } catch (error) {
    if (error instanceof Failure) throw error;
    throw asTimeout(error) ?? unreadable(side, `it is damaged or cut short (${messageOf(error)})`);
  }
}

async function* expanded(chunks: Chunks, side: Side, encoding: string): AsyncGenerator<Buffer> {
  const decoder = DECODERS.get(encoding);
  if (decoder) {
    // An error in the pipeline also comes out of its last stream.
    yield* pipeline(Readable.from(chunks), decoder(), () => {});
  } else if (encoding === "zstd") {
    const plain = await unzstd(await collect(chunks), BODY_LIMIT);
    if (plain === undefined) throw tooLarge(side);
    yield plain;
  } else throw unreadable(side, "its Content-Encoding is not gzip, deflate, br or zstd", 415);
}

export async function collect(chunks: Chunks): Promise<Buffer> {
  const all: Buffer[] = [];
  for await (const chunk of chunks) all.push(chunk);
  return Buffer.concat(all);
}

/** The text of a whole body and its value, which is `undefined` if it is not JSON. */
export async function parseBody(
  bytes: Buffer,
  side: Side,
  contentEncoding?: string | string[],
): Promise<{ text: string; value: unknown }> {
  const plain = contentEncoding ? await collect(decoded([bytes], side, contentEncoding)) : bytes;
  const text = plain.toString("utf8").replace(/^\ufeff/, "");
  return { text, value: parseJson(text) };
}

export function tooLarge(side: Side): Failure {
  const message = `The ${side} is larger than the guard's limit of ${BODY_LIMIT / MEGABYTE} MB.`;
  return new Failure(side === "request" ? 413 : 502, `${side}_too_large`, message);
}
