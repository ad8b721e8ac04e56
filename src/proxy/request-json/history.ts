// To find each of a session's messages again would cost as much as to parse them. So those that
// follow its first known one are kept as one stretch, and passed over with one comparison.
import { Shelf, VALUE_OVERHEAD } from "../../guard/cache.js";
import { MEGABYTE } from "../../input/bounded.js";
import { countValues } from "../../models/value-limit.js";
import { WireError } from "../../models/wire.js";
import { isObject } from "../../text/json.js";
import { type JsonBytes, LIST } from "../json-bytes.js";
import { type Place, parsed, readPart } from "./parts.js";

const CAPACITY = 16 * MEGABYTE;
const LIFETIME_MS = 60 * 60 * 1000;
const MOST_MESSAGES = 100_000;
/** Past so many, to keep each would hold up other streams. */
const MOST_KEPT = 10_000;
/** Some clients move a mark for the provider's cache along their last messages. */
const UNSETTLED = 4;
const SHORTEST_STRETCH = 8;
/** Each message up to here may cost a long comparison. */
const LAST_ANCHOR = 32;

interface Stretch {
  /** From the comma before its first message. */
  bytes: Buffer;
  messages: readonly unknown[];
  values: number;
  last: Place;
}

/** How far a history had been read at the end of one of its messages. */
interface Mark {
  at: number;
  messages: number;
  values: number;
  place: Place;
}

const stretches = new Shelf<Stretch>(CAPACITY, LIFETIME_MS, true);

/** Reads a list of messages that follows `start`. */
export function readHistory(json: JsonBytes, start: Place): unknown[] {
  const messages: unknown[] = [];
  const marks: Mark[] = [];
  let [place, values] = [start, 0];
  let anchor: (Mark & { key: string }) | undefined;
  const mark = (): Mark => ({ at: json.at, messages: messages.length, values, place });

  json.each(LIST, () => {
    if (messages.length >= MOST_MESSAGES) {
      throw new WireError(`it has more than ${MOST_MESSAGES.toLocaleString("en")} messages`);
    }
    if (messages.length >= MOST_KEPT) return void messages.push(parsed(json.value().bytes));
    const part = readPart(json, place);
    messages.push(part.value);
    [place, values] = [part, values + part.values];
    if (anchor !== undefined) marks.push(mark());
    if (anchor !== undefined || part.key === undefined || messages.length > LAST_ANCHOR) return;

    json.peek();
    const after = { ...mark(), key: String(part.key) };
    const stretch = stretches.get(after.key);
    // Sessions share their first messages, so one that finds another's stretch tries the next.
    if (stretch === undefined || json.skip(stretch.bytes)) anchor = after;
    if (stretch === undefined || anchor === undefined) return;
    countValues(stretch.values);
    messages.push(...stretch.messages);
    [place, values] = [stretch.last, values + stretch.values];
  });

  const end = marks.at(-1 - UNSETTLED);
  if (anchor && end && marks.length >= UNSETTLED + SHORTEST_STRETCH)
    keep(json, messages, anchor, end);
  return withoutTwins(messages);
}

function keep(
  json: JsonBytes,
  all: readonly unknown[],
  from: Mark & { key: string },
  to: Mark,
): void {
  const messages = all.slice(from.messages, to.messages);
  const values = to.values - from.values;
  const weight = to.at - from.at + values * VALUE_OVERHEAD;
  if (!isObject(messages.at(-1)) || weight > CAPACITY / 4) return;
  const bytes = json.copy(from.at, to.at);
  stretches.set(from.key, { bytes, messages, values, last: to.place }, weight);
}

/** An edit finds its place by the object, so no object may stand twice in one list. */
function withoutTwins(messages: unknown[]): unknown[] {
  if (new Set(messages).size === messages.length) return messages;
  const seen = new Set<unknown>();
  return messages.map((one) => (seen.size < seen.add(one).size ? one : structuredClone(one)));
}
