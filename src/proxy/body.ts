import { finished, pipeline, Readable, type Transform } from "node:stream";
import { createBrotliDecompress, createGunzip, createInflate } from "node:zlib";
import { MEGABYTE } from "../input/bounded.js";
import { type Reading, valueLimit } from "../models/value-limit.js";
import { messageOf } from "../text/words.js";
import { asTimeout, Failure, type Side, unreadable } from "./failure.js";
import { unzstd } from "./zstd.js";

/** For a request or a reply, streamed or not, both before and after decompression. */
export const BODY_LIMIT = 64 * MEGABYTE;

/** A reply may give many tokens' probabilities for each of its own. */
const MOST_VALUES: Record<Side, number> = { request: 1_000_000, reply: 4_000_000 };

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
    throw asBroken(error, side);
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

async function collect(chunks: Chunks): Promise<Buffer> {
  const all: Buffer[] = [];
  for await (const chunk of chunks) all.push(chunk);
  return Buffer.concat(all);
}

/** A whole body as it came. Past the limit the rest is left unread, so that an error can be sent. */
export function readBody(source: Readable, side: Side): Promise<Buffer> {
  return new Promise((resolve, reject) => {
    let chunks: Buffer[] = [];
    let total = 0;
    const take = (chunk: Buffer): void => {
      total += chunk.length;
      chunks.push(chunk);
      if (total <= BODY_LIMIT) return;
      chunks = [];
      source.off("data", take).pause();
      reject(tooLarge(side));
    };
    const unwatch = finished(source.on("data", take), { writable: false }, (error) => {
      unwatch();
      source.off("data", take);
      if (error) reject(asBroken(error, side));
      else resolve(chunks.length === 1 && chunks[0] ? chunks[0] : Buffer.concat(chunks));
    });
  });
}

/** A reply's first bytes, which are left to be read again. */
export async function peek(source: Readable): Promise<Buffer> {
  for await (const chunk of decoded(source.iterator({ destroyOnReturn: false }), "reply")) {
    source.unshift(chunk);
    return chunk;
  }
  return Buffer.alloc(0);
}

/** A whole body, decompressed. */
export async function plainBody(
  bytes: Buffer,
  side: Side,
  contentEncoding?: string | string[],
): Promise<Buffer> {
  return contentEncoding ? collect(decoded([bytes], side, contentEncoding)) : bytes;
}

export function textOf(plain: Buffer): string {
  return plain.toString("utf8").replace(/^\ufeff/, "");
}

/** For the steps that read one body, under the limit on JSON values. */
export function readingOf(side: Side): Reading {
  return valueLimit(MOST_VALUES[side]);
}

function asBroken(error: unknown, side: Side): Failure {
  if (error instanceof Failure) return error;
  return asTimeout(error) ?? unreadable(side, `it is damaged or cut short (${messageOf(error)})`);
}

export function tooLarge(side: Side): Failure {
  const message = `The ${side} is larger than the guard's limit of ${BODY_LIMIT / MEGABYTE} MB.`;
  return new Failure(side === "request" ? 413 : 502, `${side}_too_large`, message);
}
