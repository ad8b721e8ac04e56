import { madeEvent, readEvent, writeEvent } from "../blocks/events.js";
import type { Frame } from "../framing.js";
import { addUsage, type Sequel, type StreamJoiner } from "../sequel.js";
import { type Json, objectAt, objectsAt } from "../wire.js";
import { denialOf, isCall } from "./calls.js";
import { withOutput } from "./items.js";
import { inputOf } from "./request.js";
import { BEGINNING, ENDING } from "./stream.js";

export const sequel: Sequel = {
  followUp,
  joinReplies,
  joinStreams: (): StreamJoiner => new ResponseJoiner(),
};

function followUp(request: Json, reply: Json, denial: string): Json {
  const output = outputOf(reply);
  const calls = output.filter(isCall);
  const results = calls.flatMap((call) => denialOf(call, denial));
  // A computer call's result has no room for a reason.
  const isTold = calls.some(({ type }) => type !== "computer_call" && type !== "tool_search_call");
  const told = isTold ? results : [...results, { role: "user", content: denial }];
  // The upstream has added the request and its reply to a conversation by itself.
  if (request.conversation) return { ...request, input: told };
  const said = request.store === false ? output.flatMap(unstored) : output;
  return { ...request, input: [...inputOf(request), ...said, ...told] };
}

/** The upstream looks an id up, and finds none of a response that it did not store. */
function unstored(item: Json): Json[] {
  if (item.type === "reasoning") return item.encrypted_content ? [item] : [];
  return item.type === "message" || item.call_id ? [{ ...item, id: undefined }] : [item];
}

function joinReplies(first: Json, next: Json): Json {
  const joined = { ...next, id: first.id, usage: addUsage(first.usage, next.usage) };
  return withOutput(joined, [...outputOf(first), ...outputOf(next)]);
}

class ResponseJoiner implements StreamJoiner {
  private earlier: Json | undefined;
  private isLater = false;
  private items = { earlier: 0, total: 0 };
  private sequence = -1;

  pass(frame: Frame, goesOn: boolean): string {
    // A later stream's heartbeat is a comment until it has begun, but the client's already has.
    const isComment = frame.data === undefined && this.isLater;
    const event = isComment ? madeEvent({ type: "keepalive" }) : readEvent(frame);
    const { type, body } = event;
    if (this.isLater && BEGINNING.test(type)) return "";
    const changes: Json = {};
    if (ENDING.test(type) || type === "response.failed") {
      const own = objectAt(body.response ?? {}, "response");
      this.earlier = this.earlier ? joinReplies(this.earlier, own) : own;
      if (goesOn) return "";
      changes.response = this.earlier;
    }
    if (typeof body.output_index === "number") {
      const index = body.output_index + this.items.earlier;
      this.items.total = Math.max(this.items.total, index + 1);
      changes.output_index = index;
    }
    if (this.isLater) changes.sequence_number = ++this.sequence;
    else if (typeof body.sequence_number === "number") this.sequence = body.sequence_number;
    return writeEvent(event, changes);
  }

  next(): void {
    this.isLater = true;
    this.items.earlier = this.items.total;
  }
}

function outputOf(body: Json): Json[] {
  return objectsAt(body.output, "output");
}
