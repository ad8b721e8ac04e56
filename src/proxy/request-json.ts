// A request repeats all but the end of the one before. So its messages and other large parts are
// parsed one by one, and a part whose bytes have been seen gives the same objects as it did then.
// Work that is kept on them is then found again without a character being read.
import { crc32 } from "node:zlib";
import { Generations, VALUE_OVERHEAD } from "../guard/cache.js";
import { MEGABYTE } from "../input/bounded.js";
import { countValues } from "../models/value-limit.js";
import { WireError } from "../models/wire.js";
import { COLON, JsonBytes, LIST, OBJECT, QUOTE } from "./json-bytes.js";

const CAPACITY = 32 * MEGABYTE;
const LARGEST_KEPT = CAPACITY / 4;
const MOST_MESSAGES = 100_000;
const MOST_KEYS = 10_000;
const HISTORIES = ["messages", "input"];

/** What is likely to come next: the part that came there last time. */
interface Place {
  next?: number | undefined;
}

interface Part extends Place {
  bytes: Uint8Array;
  /** Shared by every request that holds it, so never to be changed. */
  value: unknown;
  values: number;
  weight: number;
  /** The last request that had it. */
  reader: number;
}

const parts = new Generations<number, Part>(CAPACITY);
const starts = new Map<string, Place>(
  [...HISTORIES, "tools", "system", "instructions"].map((key) => [key, {}]),
);
let requests = 0;

/** What `JSON.parse` gives for a body that is an object, and else `undefined`. */
export function parseRequest(bytes: Buffer): object | undefined {
  try {
    return new RequestReader(bytes).read();
  } catch (error) {
    if (error instanceof SyntaxError) return undefined;
    throw error;
  }
}

class RequestReader {
  readonly #json: JsonBytes;
  readonly #id = ++requests;
  #place: Place = {};

  constructor(bytes: Buffer) {
    this.#json = new JsonBytes(bytes);
  }

  read(): object {
    const members = this.#json.items(OBJECT, MOST_KEYS, () => this.#member());
    if (members === undefined) throw new WireError(`it has more than ${MOST_KEYS} keys`);
    this.#json.expectEnd();
    return Object.fromEntries(members);
  }

  #member(): [string, unknown] {
    const json = this.#json;
    if (json.peek() !== QUOTE) throw new SyntaxError("A key was expected.");
    const key = parsed(json.value().bytes) as string;
    json.expect(COLON);
    const start = starts.get(key);
    if (start === undefined) return [key, parsed(json.value().bytes)];
    this.#place = start;
    if (!HISTORIES.includes(key) || json.peek() !== LIST) return [key, this.#part()];
    const history = json.items(LIST, MOST_MESSAGES, () => this.#part());
    if (history !== undefined) return [key, history];
    throw new WireError(`it has more than ${MOST_MESSAGES.toLocaleString("en")} messages`);
  }

  #part(): unknown {
    const part = this.#expected() ?? this.#found();
    this.#place = part;
    // An edit finds its place by the object, so no object may stand twice in one body.
    if (part.reader === this.#id) return parsed(Buffer.from(part.bytes));
    part.reader = this.#id;
    return part.value;
  }

  #expected(): Part | undefined {
    const { next } = this.#place;
    const part = next === undefined ? undefined : parts.get(next);
    if (part === undefined || !this.#json.skip(part.bytes)) return undefined;
    countValues(part.values);
    return part;
  }

  #found(): Part {
    const isClosed = [OBJECT, LIST, QUOTE].includes(this.#json.peek());
    const { bytes, values } = this.#json.value();
    const part = { bytes, value: undefined, values, weight: bytes.length, reader: 0 };
    // A number's bytes may begin a longer one.
    if (!isClosed || bytes.length > LARGEST_KEPT) return { ...part, value: parsed(bytes) };
    const key = crc32(bytes) >> 2;
    this.#place.next = key;
    const seen = parts.get(key);
    if (seen !== undefined && bytes.equals(seen.bytes)) return seen;
    const weight = bytes.length + values * VALUE_OVERHEAD;
    const kept = { ...part, weight, value: parsed(bytes), bytes: new Uint8Array(bytes) };
    parts.set(key, kept);
    return kept;
  }
}

function parsed(bytes: Buffer): unknown {
  return JSON.parse(bytes.toString());
}
