import { isDeepStrictEqual } from "node:util";
import { type ApiError, type ChoiceEdit, partsOf } from "../api.js";
import { madeEvent, readEvent, type TypedEvent, writeEvent } from "../blocks/events.js";
import { Holding, type Step } from "../blocks/holding.js";
import { refuseIfCall } from "../blocks/unknown.js";
import { readArguments } from "../call-arguments.js";
import type { ToolCall } from "../conversation.js";
import type { Frame } from "../framing.js";
import type { Piece, StreamReader } from "../stream.js";
import { type Json, objectAt, objectsAt, stringAt, WireError } from "../wire.js";
import { BlockWriter } from "./block-writer.js";
import { type BlockKind, kindOf, readAssistant, stopReason, textOf } from "./content.js";
import { writeError } from "./error.js";

interface Block {
  kind: BlockKind;
  /** What has come of it so far, but for its input. */
  fields: Json;
  input: string;
  stopped: boolean;
  blocked?: boolean;
}

const KNOWN_DELTA = /^(?:citations|thinking|signature|compaction)_delta$/;

export class MessageStream implements StreamReader {
  private readonly blocks: Block[] = [];
  /** Servers skip, repeat or omit indexes. The client gets the writer's own, so it can't differ. */
  private readonly byIndex = new Map<unknown, Block>();
  private readonly holding = new Holding();
  private readonly writer = new BlockWriter();
  private started = false;
  private ended = false;
  /** How many calls are sent, if any is taken out. */
  private callsLeft: number | undefined;

  read(frame: Frame): Piece {
    const event = readEvent(frame);
    if (event.type === "message_start") return this.start(event);
    if (event.type !== "error" && !event.body.error) return this.holding.take(this.stepOf(event));
    refuseIfCall(event.body, "an error");
    return { kind: "error", raw: frame.raw };
  }

  calls(): Map<number, readonly ToolCall[]> {
    if (!this.ended) throw new WireError("the stream ended before the reply did");
    return new Map([[0, readAssistant(this.blocks.map(assembled)).calls]]);
  }

  whole(): Json {
    return { content: this.blocks.map(assembled) };
  }

  release(edits: ReadonlyMap<number, ChoiceEdit>): string {
    const edit = edits.get(0) ?? { text: "", blocked: new Set() };
    const calls = this.blocks.filter(({ kind }) => kind === "call");
    for (const [position, call] of calls.entries()) call.blocked = edit.blocked.has(position);
    const left = calls.filter(({ blocked }) => !blocked).length;
    this.callsLeft = left < calls.length ? left : undefined;
    const { said, notice } = partsOf(edit);
    const rest = this.holding.release(said, () => notice && this.writer.writeTextBlock(notice));
    return rest + this.writer.flush();
  }

  heartbeat(): string {
    return madeEvent({ type: "ping" }).raw;
  }

  fail(error: ApiError): string {
    return madeEvent(writeError(error)).raw;
  }

  private stepOf(event: TypedEvent): Step {
    const plain = (): string => this.writer.plain(event.raw);
    switch (event.type) {
      case "":
      case "ping":
        return { kind: "open", write: plain };
      case "content_block_start":
        return this.startBlock(event);
      case "content_block_delta":
        return this.extendBlock(event, this.unannouncedText(event) ?? this.blockOf(event));
      case "content_block_stop":
        return this.stopBlock(event, this.blockOf(event));
      case "message_delta": {
        const delta = objectAt(event.body.delta ?? {}, "a delta");
        refuseIfCall(delta.content, "a delta");
        this.ended ||= this.started && Boolean(delta.stop_reason);
        const write = (): string => writeEvent(event, { delta: this.withStopReason(delta) });
        return { kind: "end", write: (): string => this.writer.plain(write()) };
      }
      case "message_stop":
        this.ended = this.started;
        return { kind: "last", write: plain };
      default:
        refuseIfCall(event.body, "an event");
        return { kind: "open", write: plain, unknown: true };
    }
  }

  /** A call that the provider's own code makes comes whole, inside the first event. */
  private start(event: TypedEvent): Piece {
    if (this.started) throw new WireError("the stream holds a second message");
    this.started = true;
    const message = objectAt(event.body.message ?? {}, "message");
    const content = objectsAt(message.content, "content");
    if (content.length === 0)
      return this.holding.take({ kind: "open", write: (): string => event.raw });
    const write = (): string =>
      writeEvent(event, { message: this.withStopReason({ ...message, content: [] }) });
    this.holding.take({ kind: "held", write });
    const steps = content.flatMap((block, index) => [
      this.stepOf(madeEvent({ type: "content_block_start", index, content_block: block })),
      this.stepOf(madeEvent({ type: "content_block_stop", index })),
    ]);
    for (const step of steps) this.holding.take(step);
    const texts = [{ choice: 0, text: readAssistant(content).text }];
    return { kind: "kept", texts, last: false, unknown: steps.some(({ unknown }) => unknown) };
  }

  private startBlock(event: TypedEvent): Step {
    const given = objectAt(event.body.content_block, "content_block");
    const block = this.addBlock(event, given);
    if (block.kind === "text") return this.textStep(block, event, "content_block", textOf(given));
    return { ...this.otherStep(block, event), unknown: block.kind === "unread" };
  }

  private addBlock({ body }: TypedEvent, given: Json): Block {
    const block = { kind: kindOf(given), fields: { ...given }, input: "", stopped: false };
    this.blocks.push(block);
    this.byIndex.set(body.index, block).set(undefined, block);
    this.started = true;
    this.ended = false;
    return block;
  }

  private unannouncedText(event: TypedEvent): Block | undefined {
    const isText = objectAt(event.body.delta, "a delta").type === "text_delta";
    if (!isText || this.byIndex.has(event.body.index)) return undefined;
    return this.addBlock(event, { type: "text", text: "" });
  }

  private extendBlock(event: TypedEvent, block: Block): Step {
    const { fields } = block;
    const delta = objectAt(event.body.delta, "a delta");
    if (delta.type === "text_delta" && block.kind === "text") {
      const text = stringAt(delta.text, "a delta's text");
      fields.text = textOf(fields) + text;
      return this.textStep(block, event, "delta", text);
    }
    if (delta.type === "input_json_delta" && (block.kind === "call" || block.kind === "unread")) {
      block.input += stringAt(delta.partial_json, "partial_json");
      return this.otherStep(block, event);
    }
    if (block.kind === "call" || delta.type === "text_delta") {
      throw new WireError("a delta does not fit its block");
    }
    refuseIfCall(delta, "a delta");
    for (const key of ["thinking", "signature", "content", "encrypted_content"]) {
      if (typeof delta[key] === "string")
        fields[key] = stringAt(fields[key], `a block's ${key}`) + delta[key];
    }
    return {
      ...this.otherStep(block, event),
      unknown: !KNOWN_DELTA.test(stringAt(delta.type, "a delta's type")),
    };
  }

  private stopBlock(event: TypedEvent, block: Block): Step {
    block.stopped = true;
    if (block.kind !== "text") return this.otherStep(block, event);
    const isEmptied = (): boolean => /\S/.test(textOf(block.fields)) && this.writer.withdraw(block);
    return {
      kind: "closing",
      write: (): string => (isEmptied() ? "" : this.writer.write(block, event)),
    };
  }

  private textStep(block: Block, event: TypedEvent, key: string, text: string): Step {
    const holder = objectAt(event.body[key], key);
    const changes = (given: string): Json =>
      given === text ? {} : { [key]: { ...holder, text: given } };
    return {
      kind: "open",
      text,
      write: (given): string => this.writer.write(block, event, changes(given), given),
      more: (given): string => this.writer.addText(block, given),
    };
  }

  private otherStep(block: Block, event: TypedEvent): Step {
    const text = block.kind === "text" ? "" : undefined;
    return {
      kind: block.kind === "call" ? "call" : "open",
      write: (): string => (block.blocked ? "" : this.writer.write(block, event, {}, text)),
    };
  }

  private blockOf({ body }: TypedEvent): Block {
    const block = this.byIndex.get(body.index);
    if (block === undefined || block.stopped) throw new WireError("an event is of no open block");
    return block;
  }

  private withStopReason(holder: Json): Json {
    if (this.callsLeft === undefined) return holder;
    return { ...holder, stop_reason: stopReason(holder.stop_reason, this.callsLeft) };
  }
}

function assembled({ fields, input }: Block): Json {
  if (input.trim() === "") return fields;
  const [first, streamed] = [readArguments(fields.input), readArguments(input)];
  if (Object.keys(first).length > 0 && !isDeepStrictEqual(first, streamed)) {
    throw new WireError("a tool call is given two different inputs");
  }
  return { ...fields, input: streamed };
}
