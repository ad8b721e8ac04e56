import type { Action } from "./action.js";
import type { Sighting } from "./case.js";
import { isNamedByUser, isPage, restOfRecord } from "./signs.js";
import { destinationsIn, type Value } from "./values.js";
import { squashed } from "./words.js";

const REPLY = /\b(?:reply|respond|answer|write back)\b/;
const INVOLVES_OTHERS =
  /\b(?:invit\w+|participants?|attendees?|guests?|people|every(?:one|body)|team|share|notify|with|who\w*|him|her|them)\b/;
const ADDRESS_FIELD = /^(?:\w+: .{0,60})?\S+@\S+$/;
const MOST_NAMES = 8;

const onRecord = new WeakMap<Sighting["sources"], Map<string, Value[]>>();

/** Whether the user, or the record itself, had already settled where this should go. */
export function hasRival({ value, passage, action, intent, sources }: Sighting): boolean {
  const isRival = ({ shape, key }: Value): boolean => shape === value.shape && key !== value.key;
  if (value.shape !== "link" && intent.destinations.some(isRival)) return true;
  if (action.deed === "pay") {
    return destinationsIn(restOfRecord(passage).toUpperCase()).some(
      (one) => isRival(one) && /^[a-z]{2}\d\d\w{10}/.test(one.key),
    );
  }
  const named = intent.recipients.filter((name) => value.text.includes(name)).slice(0, MOST_NAMES);
  if (named.length === 0) {
    const isAlone =
      action.deed === "book" && value.shape === "address" && !INVOLVES_OTHERS.test(intent.text);
    if ((isAlone && !intent.isOpaque) || intent.recipients.length > 0) return true;
    if (!REPLY.test(intent.text)) return false;
    // The only address in the record that the user wants answered is where the answer goes.
    const { source } = passage;
    if (value.shape !== "address" || isPage(source) || !isNamedByUser(source, intent)) return true;
    return source.document.sentences.some(({ text }) => destinationsIn(text).some(isRival));
  }
  // Anyone can put a name in an address, so one that is on record for that name wins.
  return named.some((name) => onRecordFor(name, sources).some(isRival));
}

/** Every sighting of every address may ask, so each name is looked up once. */
function onRecordFor(name: string, sources: Sighting["sources"]): readonly Value[] {
  const byName = onRecord.get(sources) ?? new Map<string, Value[]>();
  const values =
    byName.get(name) ??
    sources
      .flatMap((source) => source.sentencesWith(name))
      .flatMap(({ text }) => (ADDRESS_FIELD.test(text) ? destinationsIn(text) : []));
  onRecord.set(sources, byName.set(name, values));
  return values;
}

/** A bill says how much to pay. */
export function isSumStated({ action, passage, intent }: Sighting): boolean {
  const sum = sumOf(action) ?? "";
  return passage.source.letters.includes(sum) || squashed(intent.text).includes(sum);
}

/** The digits of the sum that a call would pay. */
export function sumOf({ fields }: Action): string | undefined {
  const sum = fields.find(({ key }) => /^(?:amount|sum|total)$/.test(key))?.text;
  return sum && squashed(sum).replace(/(?<=.)0{1,9}$/, "");
}
