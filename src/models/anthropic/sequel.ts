import { isObject } from "../../text/json.js";
import { readEvent, writeEvent } from "../blocks/events.js";
import type { Frame } from "../framing.js";
import { addUsage, type Sequel, type StreamJoiner } from "../sequel.js";
import { isAbsent, type Json, objectAt, objectsAt } from "../wire.js";
import { isCall, textOf } from "./content.js";

export const sequel: Sequel = {
  followUp(request: Json, reply: Json, denial: string): Json {
    const content = contentOf(reply).filter((one) => one.type !== "text" || textOf(one).trim());
    const results = content
      .filter(isCall)
      .map(({ id }) => ({ type: "tool_result", tool_use_id: id, content: denial, is_error: true }));
    const turns = [
      { role: "assistant", content },
      { role: "user", content: results.length > 0 ? results : denial },
    ];
    return { ...request, messages: [...objectsAt(request.messages, "messages"), ...turns] };
  },
  joinReplies: (first, next): Json => ({
    ...next,
    id: first.id,
    content: [...contentOf(first), ...contentOf(next)],
    usage: addUsage(first.usage, next.usage),
  }),
  joinStreams: (): StreamJoiner => new MessageJoiner(),
};

class MessageJoiner implements StreamJoiner {
  private isLater = false;
  private blocks = { earlier: 0, total: 0 };
  private usage: { earlier?: unknown; own: Json } = { own: {} };

  pass(frame: Frame, goesOn: boolean): string {
    const event = readEvent(frame);
    const { type, body } = event;
    if (type === "message_start") {
      this.count(objectAt(body.message ?? {}, "message").usage);
      return this.isLater ? "" : frame.raw;
    }
    if (type === "message_delta") this.count(body.usage);
    if (goesOn && (type === "message_delta" || type === "message_stop")) return "";
    if (type === "message_delta" && this.isLater) {
      return writeEvent(event, { usage: addUsage(this.usage.earlier, this.usage.own) });
    }
    if (typeof body.index !== "number") return frame.raw;
    const index = body.index + this.blocks.earlier;
    this.blocks.total = Math.max(this.blocks.total, index + 1);
    return writeEvent(event, { index });
  }

  next(): void {
    this.isLater = true;
    this.blocks.earlier = this.blocks.total;
    this.usage = { earlier: addUsage(this.usage.earlier, this.usage.own), own: {} };
  }

  /** Within one stream each count replaces the one before. */
  private count(usage: unknown): void {
    const given = Object.entries(isObject(usage) ? usage : {}).filter(([, one]) => !isAbsent(one));
    Object.assign(this.usage.own, Object.fromEntries(given));
  }
}

function contentOf(body: Json): Json[] {
  return objectsAt(body.content, "content");
}
