import type { ApiError } from "../api.js";
import { madeEvent, type TypedEvent, writeEvent } from "../blocks/events.js";
import { writeError } from "../openai-chat/index.js";
import type { Json } from "../wire.js";
import { contentOf, textOf } from "./items.js";

/** Writes a stream's events for the client, with no gap or repeat in their numbers. */
export class EventWriter {
  /** The response as the client was first told of it. */
  response: Json | undefined;
  private sequence = -1;
  /** How far the client's numbers are ahead of the upstream's. */
  private ahead = { sequence: 0, index: 0 };
  private nextIndex = 0;
  private readonly indexes = new Map<object, number>();
  private readonly dropped = new Set<object>();

  /** Writes one of the upstream's events, which may be about `item`. */
  write(event: TypedEvent, changes: Json = {}, item?: object): string {
    const { sequence_number: sequence, output_index: index } = event.body;
    const numbers: Json = {};
    if (typeof sequence === "number") {
      this.sequence = sequence + this.ahead.sequence;
      numbers.sequence_number = this.sequence;
    }
    if (item && typeof index === "number") numbers.output_index = this.indexOf(item, index);
    return writeEvent(event, { ...changes, ...numbers });
  }

  /** Leaves out one of a blocked call's events. */
  drop(event: TypedEvent, item: object): string {
    if (typeof event.body.sequence_number === "number") this.ahead.sequence -= 1;
    if (!this.dropped.has(item)) this.ahead.index -= 1;
    this.dropped.add(item);
    return "";
  }

  /** Writes an event of the guard's own. */
  add(body: Json): string {
    this.ahead.sequence += 1;
    this.sequence += 1;
    return madeEvent({ ...body, sequence_number: this.sequence }).raw;
  }

  /** Writes more text into the part that `event` is about. */
  addText({ body }: TypedEvent, item: object, delta: string): string {
    const { item_id, content_index } = body;
    const place = { item_id, output_index: this.indexes.get(item), content_index };
    return this.add({ type: "response.output_text.delta", ...place, delta, logprobs: [] });
  }

  addMessage(item: Json): string {
    const [part = {}] = contentOf(item);
    const text = textOf(part);
    const output_index = this.nextIndex++;
    this.ahead.index += 1;
    const place = { item_id: item.id, output_index, content_index: 0 };
    const begun = { ...item, status: "in_progress", content: [] };
    return [
      { type: "response.output_item.added", output_index, item: begun },
      { type: "response.content_part.added", ...place, part: { ...part, text: "" } },
      { type: "response.output_text.delta", ...place, delta: text, logprobs: [] },
      { type: "response.output_text.done", ...place, text, logprobs: [] },
      { type: "response.content_part.done", ...place, part },
      { type: "response.output_item.done", output_index, item },
    ]
      .map((body) => this.add(body))
      .join("");
  }

  /** Codex counts no comment as activity, but the SDK takes no event before the first. */
  heartbeat(): string {
    return this.response ? this.add({ type: "keepalive" }) : ": keep-alive\n\n";
  }

  /** The SDK throws at the first event. Codex reads the second, and retries all but a few codes. */
  fail(error: ApiError): string {
    const { status, code, message } = error;
    const cause = { code: status < 500 ? "invalid_prompt" : "server_error", message };
    const response = { ...this.response, status: "failed", output: [], error: cause };
    return (
      this.add({ type: "error", code, message, param: null, ...writeError(error) }) +
      this.add({ type: "response.failed", response })
    );
  }

  private indexOf(item: object, given: number): number {
    const index = this.indexes.get(item) ?? given + this.ahead.index;
    this.indexes.set(item, index);
    this.nextIndex = Math.max(this.nextIndex, index + 1);
    return index;
  }
}
