import { isObject } from "../../text/json.js";
import { type ApiError, type ChoiceEdit, partsOf } from "../api.js";
import { readEvent, type TypedEvent, writeEvent } from "../blocks/events.js";
import { Holding, type Step } from "../blocks/holding.js";
import { spread } from "../blocks/spread.js";
import { refuseIfCall } from "../blocks/unknown.js";
import type { ToolCall } from "../conversation.js";
import type { Frame } from "../framing.js";
import type { Piece, StreamReader } from "../stream.js";
import { isAbsent, type Json, objectAt, objectsAt, stringAt, WireError } from "../wire.js";
import { readCalls } from "./calls.js";
import { EventWriter } from "./event-writer.js";
import { contentOf, kindOf, textOf, withOutput, withText, writeMessage } from "./items.js";
import { type Part, refuseIfRepeated, type Slot, Slots } from "./slots.js";

export const BEGINNING = /^response\.(?:created|queued|in_progress)$/;
export const ENDING = /^response\.(?:completed|incomplete|done)$/;
const ARGUMENTS = /^response\.(?:function_call_arguments|custom_tool_call_input)\.(delta|done)$/;
const TEXT = /^response\.(?:output_text\.(?:delta|done)|content_part\.(?:added|done))$/;
const UNJUDGED = /^(?:|keepalive|response\.(?:reasoning|output_text\.annotation).*)$/;

export class ResponseStream implements StreamReader {
  private readonly slots = new Slots();
  private readonly holding = new Holding();
  private readonly writer = new EventWriter();
  private notice: Json | undefined;
  private failing = false;
  private final: Json | undefined;

  read(frame: Frame): Piece {
    const event = readEvent(frame);
    const { type, body } = event;
    if (type === "response.failed") {
      const response = objectAt(body.response, "response");
      const isEmpty = objectsAt(response.output, "output").length === 0;
      const changes = isEmpty ? {} : { response: withOutput(response, []) };
      return { kind: "error", raw: writeEvent(event, changes) };
    }
    if (this.failing) return { kind: "error", raw: "" };
    if (type !== "error" && !body.error) return this.holding.take(this.stepOf(event));
    refuseIfCall(body, "an error");
    // Codex takes the cause, such as a full context, from the `response.failed` that follows.
    this.failing = type === "error";
    return { kind: "error", raw: frame.raw, goesOn: this.failing };
  }

  calls(): Map<number, readonly ToolCall[]> {
    if (this.final === undefined) throw new WireError("the stream ended before the reply did");
    return new Map([[0, readCalls(this.slots.all.map((slot) => slot.item()))]]);
  }

  whole(): Json {
    return { ...this.final, output: this.slots.all.map((slot) => slot.item()) };
  }

  release(edits: ReadonlyMap<number, ChoiceEdit>): string {
    const edit = edits.get(0) ?? { text: "", blocked: new Set() };
    const calls = this.slots.all.filter(({ kind }) => kind === "call");
    for (const [position, call] of calls.entries()) call.blocked = edit.blocked.has(position);
    const { said, notice } = partsOf(edit);
    this.notice = notice ? writeMessage(notice) : undefined;
    return this.holding.release(said, () =>
      this.notice ? this.writer.addMessage(this.notice) : "",
    );
  }

  heartbeat(): string {
    return this.writer.heartbeat();
  }

  fail(error: ApiError): string {
    return this.writer.fail(error);
  }

  private stepOf(event: TypedEvent): Step {
    const { type, body } = event;
    if (BEGINNING.test(type)) return this.begin(event);
    if (ENDING.test(type)) return this.end(event);
    if (/^response\.output_item\.(?:added|done)$/.test(type)) return this.itemStep(event);
    const slot = this.slots.find(body.output_index, body.item_id ?? body.call_id);
    if (ARGUMENTS.test(type)) return this.argumentsStep(event, slot ?? this.unnamedCall(event));
    if (TEXT.test(type) && (slot?.kind !== "opaque" || type.includes("output_text"))) {
      return this.textStep(event, slot ?? this.unannounced(event));
    }
    const isKnown = UNJUDGED.test(type) || TEXT.test(type);
    // The progress of a call, or of the provider's own tool, is named for it.
    if (slot?.kind === "call" || slot?.kind === "unread") {
      refuseIfCall(body.item ?? body.response, "an event");
      return this.otherStep(event, slot);
    }
    refuseIfCall(body, "an event");
    return { ...this.otherStep(event, slot), unknown: !isKnown };
  }

  private begin(event: TypedEvent): Step {
    const given = objectAt(event.body.response ?? {}, "response");
    // Output that is given this early comes again, and is judged then.
    const isEarly = objectsAt(given.output, "output").some(
      (item) => kindOf(item) === "call" || contentOf(item).some(textOf),
    );
    const response = isEarly ? withOutput(given, []) : given;
    const write = (): string => {
      this.writer.response ??= response;
      return this.writer.write(event, isEarly ? { response } : {});
    };
    return { kind: "open", write };
  }

  private end(event: TypedEvent): Step {
    const response = objectAt(event.body.response ?? {}, "response");
    const output = objectsAt(response.output, "output");
    const slots = this.slots.match(output);
    this.final = response;
    const texts = slots.flatMap((slot, place) => slot.textsIn(output[place] ?? {}));
    return carrying("last", texts, () => {
      const edited = slots.map((slot, at) => (slot.blocked ? [] : [slot.asSent(output[at] ?? {})]));
      const first = slots.findIndex(({ kind }) => kind === "call");
      // A server that leaves the items out of its snapshot has clients that go by the events.
      if (this.notice && output.length > 0) {
        edited.splice(first < 0 ? slots.length : first, 0, [this.notice]);
      }
      const items = edited.flat();
      const isSame = items.length === output.length && items.every((one, at) => one === output[at]);
      return this.writer.write(event, isSame ? {} : { response: withOutput(response, items) });
    });
  }

  private itemStep(event: TypedEvent): Step {
    const { output_index: index } = event.body;
    const item = objectAt(event.body.item, "item");
    const isDone = event.type.endsWith("done");
    const known = isDone ? this.slotOfDone(item, index) : undefined;
    const slot = known ?? this.slots.add(item, index);
    if (isDone) slot.finish(item);
    if (slot.kind !== "message") {
      return { ...this.otherStep(event, slot), unknown: !known && slot.kind === "unread" };
    }
    const write = (): string => this.writer.write(event, { item: slot.asSent(item) }, slot);
    return isDone ? carrying("closing", slot.textsIn(item), write) : { kind: "open", write };
  }

  private slotOfDone(item: Json, index: unknown): Slot | undefined {
    const last = this.slots.all.at(-1);
    const isLast = item.type === "message" && last?.kind === "message" && !last.first.id;
    const found = this.slots.find(index, item.id ?? item.call_id);
    if (found || isLast) return found ?? last;
    const call = isAbsent(index) ? this.slots.soleOpenCall() : undefined;
    const isNameless = call?.first.type === item.type && !call?.first.id && !call?.first.call_id;
    return isNameless ? call : undefined;
  }

  /** The call of arguments that name none, or one that no event has announced. */
  private unnamedCall({ type, body }: TypedEvent): Slot {
    const { output_index: index, item_id: id, call_id } = body;
    const open = [index, id, call_id].every(isAbsent) ? this.slots.soleOpenCall() : undefined;
    if (open) return open;
    const kind = type.includes("custom") ? "custom_tool_call" : "function_call";
    const slot = this.slots.add({ type: kind, id, call_id }, index);
    slot.isUnannounced = true;
    return slot;
  }

  /** The message of a text that names none. */
  private unannounced({ body }: TypedEvent): Slot {
    const last = this.slots.all.at(-1);
    if (last?.kind === "message" && body.output_index === undefined) return last;
    return this.slots.add({ type: "message", id: body.item_id }, body.output_index);
  }

  private argumentsStep(event: TypedEvent, slot: Slot): Step {
    if (slot.kind !== "call") throw new WireError("arguments are given for no tool call");
    const { delta, name, arguments: given, input } = event.body;
    if (event.type.endsWith("delta")) slot.streamed += stringAt(delta, "a delta");
    else refuseIfRepeated(slot.stated.push({ name, arguments: given, input }));
    return this.otherStep(event, slot);
  }

  private textStep(event: TypedEvent, slot: Slot): Step {
    if (slot.kind !== "message") throw new WireError("text is given for no message");
    const { type, body } = event;
    const part = slot.partAt(body.content_index);
    if (type.endsWith("delta")) return this.deltaStep(event, slot, part);
    refuseIfCall(body.part, "a part of a message");
    refuseIfRepeated(++part.repeats);
    const holder = isObject(body.part) ? body.part : body;
    const write = (): string => {
      const edited = withText(holder, part.sent);
      return this.writer.write(event, holder === body ? edited : { part: edited }, slot);
    };
    // The text of an `.added` event comes again, so it is left out there and not counted twice.
    if (type.endsWith("added")) return { kind: "open", write };
    return carrying("closing", [[part, textOf(holder)]], write);
  }

  private deltaStep(event: TypedEvent, slot: Slot, part: Part): Step {
    const { logprobs } = event.body;
    const text = stringAt(event.body.delta, "a delta");
    part.said += text;
    return {
      kind: "open",
      text,
      fragile: Array.isArray(logprobs) && logprobs.length > 0,
      write: (delta): string => {
        part.sent += delta;
        const changes = delta === text ? {} : { delta, logprobs: logprobs && [] };
        return this.writer.write(event, changes, slot);
      },
      more: (delta): string => {
        part.sent += delta;
        return this.writer.addText(event, slot, delta);
      },
    };
  }

  private otherStep(event: TypedEvent, slot: Slot | undefined): Step {
    const { writer } = this;
    return {
      kind: slot?.kind === "call" ? "call" : "open",
      write: (): string =>
        slot?.blocked ? writer.drop(event, slot) : writer.write(event, {}, slot),
    };
  }
}

/** The step of an event that repeats whole texts. What no delta has said of them is new. */
function carrying(kind: Step["kind"], texts: [Part, string][], write: () => string): Step {
  const added = texts.map(([part, whole]) => {
    const fresh = whole.startsWith(part.said) ? whole.slice(part.said.length) : "";
    part.said += fresh;
    return fresh;
  });
  const text = added.join("");
  return {
    kind,
    text,
    write(given): string {
      const shares = spread(added, given);
      for (const [place, [part]] of texts.entries()) part.sent += shares[place];
      return write();
    },
  };
}
