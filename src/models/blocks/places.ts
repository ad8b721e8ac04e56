// A block API's request does not map one to one to messages, so each keeps the places of its text.
import { isObject } from "../../text/json.js";
import type { Message, PromptMessage, ToolResult } from "../conversation.js";
import { derive } from "../json-source.js";
import type { Json } from "../wire.js";
import { spread } from "./spread.js";

/** One string of a body. */
export interface Place {
  holder: object;
  key: string | number;
  text: string;
  /** The string to write for a text, if that is not the text itself. */
  encode?(text: string): string;
}

export interface Placed {
  message: Message;
  places: readonly Place[];
}

const TEXT_KEYS = new Set(
  "text content output result stdout stderr error title context logs".split(" "),
);
const TEXT_FILE = /^data:(?:text\/[^,]*|application\/(?:json|xml|x?-?yaml)[^,]*);base64,/;

/** The readable texts under `keys`, however deep. Images, ids and encrypted fields have none. */
export function placesIn(holder: Json, keys?: readonly string[]): Place[] {
  const places: Place[] = [];
  addPlaces(places, holder, keys);
  return places;
}

/** Every turn reads all earlier ones again, and `flatMap` would double what that costs. */
function addPlaces(
  places: Place[],
  holder: Json,
  keys: readonly string[] = Object.keys(holder),
): void {
  for (const key of keys) {
    const value = holder[key];
    if (typeof value === "string") {
      const place = placeOf(holder, key, value);
      if (place) places.push(place);
    } else if (Array.isArray(value)) {
      for (const [index, part] of value.entries()) {
        if (isObject(part)) addPlaces(places, part);
        else if (typeof part === "string" && TEXT_KEYS.has(key)) {
          places.push({ holder: value, key: index, text: part });
        }
      }
    } else if (isObject(value)) addPlaces(places, value);
  }
}

function placeOf(holder: Json, key: string, text: string): Place | undefined {
  const label = key === "file_data" ? TEXT_FILE.exec(text)?.[0] : undefined;
  if (label !== undefined) {
    const encode = (edited: string): string => label + Buffer.from(edited).toString("base64");
    const decoded = Buffer.from(text.slice(label.length), "base64").toString();
    return { holder, key, text: decoded, encode };
  }
  const isText = TEXT_KEYS.has(key) || (key === "data" && holder.type === "text");
  return isText && text !== "" ? { holder, key, text } : undefined;
}

export function placed(
  author: Omit<PromptMessage, "text"> | Omit<ToolResult, "text">,
  places: readonly Place[],
): Placed {
  const text = places.map((place) => place.text).join("\n");
  const message: Message =
    author.role === "tool"
      ? { role: "tool", callId: author.callId, name: author.name, text }
      : { role: author.role, text };
  return { message, places };
}

/** A copy of `body` with new texts for some of its messages. All else is shared with it. */
export function withTexts(
  body: Json,
  messages: readonly Placed[],
  texts: ReadonlyMap<number, string>,
): Json {
  const changes = new Map<object, Json>();
  for (const [index, text] of texts) {
    const places = messages[index]?.places ?? [];
    const lines = places.map((place) => `${place.text}\n`);
    for (const [at, line] of spread(lines, `${text}\n`).entries()) {
      const place = places[at];
      if (place === undefined || line === lines[at]) continue;
      // Anthropic refuses a blank text block.
      const edited = line.trim() === "" ? "[…]" : line.replace(/\n$/, "");
      const value = place.encode?.(edited) ?? edited;
      changes.set(place.holder, { ...changes.get(place.holder), [place.key]: value });
    }
  }
  return changedObject(body, changes);
}

function changedObject(value: Json, changes: ReadonlyMap<object, Json>): Json {
  const inner = Object.entries(value).flatMap(([key, old]) => {
    const now = changed(old, changes);
    return now === old ? [] : [[key, now]];
  });
  const own = changes.get(value);
  return own || inner.length > 0 ? derive(value, { ...Object.fromEntries(inner), ...own }) : value;
}

function changed(value: unknown, changes: ReadonlyMap<object, Json>): unknown {
  if (isObject(value)) return changedObject(value, changes);
  if (!Array.isArray(value)) return value;
  const own = changes.get(value);
  const items = value.map((item, index) => own?.[index] ?? changed(item, changes));
  return items.every((item, index) => item === value[index]) ? value : items;
}
