import { parseJson } from "../../text/json.js";
import { type Frame, serverSentEvents } from "../framing.js";
import { restringify } from "../json-source.js";
import { type Json, objectAt, stringAt, WireError } from "../wire.js";

/** A server-sent event whose data names its own type. */
export interface TypedEvent extends Pick<Frame, "raw" | "data"> {
  type: string;
  body: Json;
}

/** A comment has the type "". Some clients go by an event's name and some by its data. */
export function readEvent(frame: Frame): TypedEvent {
  const { raw, data } = frame;
  if (data === undefined) return { raw, data, type: "", body: {} };
  const body = objectAt(parseJson(data), "an event of the stream");
  const name = frame.event === "message" ? undefined : frame.event;
  const type = stringAt(body.type ?? name ?? "untyped", "an event's type");
  if (name && name !== type && !body.error) throw new WireError("an event's name is not its type");
  return { raw, data, type, body };
}

/** An event of the guard's own. */
export function madeEvent(body: Json): TypedEvent {
  const type = String(body.type);
  const data = JSON.stringify(body);
  return { raw: named(type, data), data, type, body };
}

/** The event's very text, unless one of `changes` differs from what it has. */
export function writeEvent({ raw, data, type, body }: TypedEvent, changes: Json = {}): string {
  const isSame = Object.keys(changes).every((key) => body[key] === changes[key]);
  if (isSame || data === undefined) return raw;
  return named(type, restringify(data, body, { ...body, ...changes }));
}

function named(type: string, data: string): string {
  return `event: ${type}\n${serverSentEvents.write(data)}`;
}
