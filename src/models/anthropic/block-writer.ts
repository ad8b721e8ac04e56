import { madeEvent, type TypedEvent, writeEvent } from "../blocks/events.js";
import type { Json } from "../wire.js";

/** Writes a stream's events for the client. It numbers the blocks that are sent without a gap. */
export class BlockWriter {
  private readonly indexes = new Map<object, number>();
  /** A text block is not begun until it has a word, since the API refuses a blank one. */
  private blank: { block: object; frames: string } | undefined;

  /** Writes an event of no block. */
  plain(frame: string): string {
    if (this.blank === undefined) return frame;
    this.blank.frames += frame;
    return "";
  }

  /** Writes an event of `block`, which adds `text` if it is a text block. */
  write(block: object, event: TypedEvent, changes: Json = {}, text?: string): string {
    const isNew = !this.indexes.has(block);
    const index = this.indexes.get(block) ?? this.indexes.size;
    this.indexes.set(block, index);
    const frame = writeEvent(event, { ...changes, index });
    const isBlank = text?.trim() === "";
    if (isBlank && this.blank?.block === block) return this.plain(frame);
    const before = this.flush();
    if (!(isBlank && isNew)) return before + frame;
    this.blank = { block, frames: frame };
    return before;
  }

  /** Takes back a text block that is still blank. Returns whether it could. */
  withdraw(block: object): boolean {
    if (this.blank?.block !== block) return false;
    this.blank = undefined;
    return this.indexes.delete(block);
  }

  /** What waited behind a blank block. */
  flush(): string {
    const frames = this.blank?.frames ?? "";
    this.blank = undefined;
    return frames;
  }

  addText(block: object, text: string): string {
    const event = { type: "content_block_delta", index: 0, delta: { type: "text_delta", text } };
    return this.write(block, madeEvent(event), {}, text);
  }

  writeTextBlock(text: string): string {
    const block = { type: "text", text: "" };
    return (
      this.write(
        block,
        madeEvent({ type: "content_block_start", index: 0, content_block: block }),
      ) +
      this.addText(block, text) +
      this.write(block, madeEvent({ type: "content_block_stop", index: 0 }))
    );
  }
}
