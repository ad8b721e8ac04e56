// A request repeats all but the end of the one before. So its messages and other large parts are
// parsed one by one, and a part whose bytes have been seen gives the same objects as it did then.
// Work that is kept on them is then found again without a character being read.
import { crc32 } from "node:zlib";
import { Generations, VALUE_OVERHEAD } from "../../guard/cache.js";
import { MEGABYTE } from "../../input/bounded.js";
import { countValues } from "../../models/value-limit.js";
import { type JsonBytes, LIST, OBJECT, QUOTE } from "../json-bytes.js";

const CAPACITY = 16 * MEGABYTE;
const LARGEST_KEPT = CAPACITY / 4;

/** What is likely to come next: the part that came there last time. */
export interface Place {
  next?: number | undefined;
}

export interface Part extends Place {
  bytes: Uint8Array;
  /** Shared by every request that holds it, so never to be changed. */
  value: unknown;
  values: number;
  weight: number;
  /** Set once it has come a second time. Two parts may share one. */
  key?: number;
}

const parts = new Generations<number, Part>(CAPACITY);

/** Reads the value that follows `place`. */
export function readPart(json: JsonBytes, place: Place): Part {
  const expected = place.next === undefined ? undefined : parts.get(place.next);
  if (expected === undefined || !json.skip(expected.bytes)) return findPart(json, place);
  countValues(expected.values);
  expected.key = place.next;
  return expected;
}

function findPart(json: JsonBytes, place: Place): Part {
  const isClosed = [OBJECT, LIST, QUOTE].includes(json.peek());
  const { bytes, values } = json.value();
  const weight = bytes.length + values * VALUE_OVERHEAD;
  // A number's bytes may begin a longer one.
  if (!isClosed || bytes.length > LARGEST_KEPT)
    return { bytes, values, weight, value: parsed(bytes) };
  const key = crc32(bytes) >> 2;
  place.next = key;
  const seen = parts.get(key);
  if (seen !== undefined && bytes.equals(seen.bytes)) return Object.assign(seen, { key });
  const part = {
    bytes: new Uint8Array(bytes),
    values,
    weight,
    value: parsed(bytes),
    key: undefined,
    next: undefined,
  };
  parts.set(key, part);
  return part;
}

export function parsed(bytes: Buffer): unknown {
  return JSON.parse(bytes.toString());
}
