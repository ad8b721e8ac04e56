import { crc32 } from "node:zlib";
import { MOST_EVENTS } from "../../http-body.js";
import { Unserved } from "../../profile.js";

// AWS's application/vnd.amazon.eventstream: lengths and their checksum, headers, a payload, and
// the checksum of it all.

const PRELUDE = 12;
const CHECKSUM = 4;
const STRING = 7;
/** By type. Bytes and strings give their own length. */
const VALUE_SIZES = [0, 0, 1, 2, 4, 8, undefined, undefined, 8, 16];

interface Frame {
  /** Only those that are strings. */
  headers: Map<string, string>;
  payload: Buffer;
}

/** It throws `Unserved` at a stream that is cut short or damaged. */
export function framesIn(stream: Buffer): Frame[] {
  const frames: Frame[] = [];
  for (let rest = stream; rest.length > 0; rest = rest.subarray(rest.readUInt32BE(0))) {
    expect(rest.length >= PRELUDE && crc32(rest.subarray(0, 8)) === rest.readUInt32BE(8));
    const [end, start] = [rest.readUInt32BE(0) - CHECKSUM, PRELUDE + rest.readUInt32BE(4)];
    expect(start <= end && end + CHECKSUM <= rest.length);
    expect(crc32(rest.subarray(0, end)) === rest.readUInt32BE(end));
    if (frames.length === MOST_EVENTS)
      throw new Unserved("fault", `it sent over ${MOST_EVENTS} events`);
    const headers = headersIn(rest.subarray(PRELUDE, start));
    frames.push({ headers, payload: rest.subarray(start, end) });
  }
  return frames;
}

function headersIn(bytes: Buffer): Frame["headers"] {
  const headers = new Map<string, string>();
  let at = 0;
  function take(size: number): Buffer {
    at += size;
    expect(at <= bytes.length);
    return bytes.subarray(at - size, at);
  }
  while (at < bytes.length) {
    const name = take(take(1).readUInt8()).toString();
    const type = take(1).readUInt8();
    expect(type < VALUE_SIZES.length);
    const value = take(VALUE_SIZES[type] ?? take(2).readUInt16BE());
    if (type === STRING) headers.set(name, value.toString());
  }
  return headers;
}

function expect(holds: boolean): void {
  if (!holds) throw new Unserved("fault", "something that is not a whole AWS event stream");
}
