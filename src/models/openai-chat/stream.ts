import { isObject, parseJson } from "../../text/json.js";
import type { ChoiceEdit } from "../api.js";
import { readAssistant, withoutCalls } from "../chat-messages.js";
import { readContent, rewriteContent } from "../content.js";
import type { ToolCall } from "../conversation.js";
import { type Frame, serverSentEvents } from "../framing.js";
import { restringify } from "../json-source.js";
import { Said } from "../said.js";
import { type ChoiceText, type Piece, plainPiece, type StreamReader } from "../stream.js";
import { isAbsent, type Json, objectAt, objectsAt, WireError } from "../wire.js";
import { CallFragments } from "./call-fragments.js";
import { finishReason } from "./reply.js";

/** The most that OpenAI's `n` may be. */
const MOST_CHOICES = 128;

interface Choice {
  calls: CallFragments;
  said: Said;
  /** Whether its frames are kept: from its first call, or its finish, onwards. */
  waiting: boolean;
  keptText: string;
  roleSent: boolean;
  finished: boolean;
  /** Whether it came as a whole `message`, which the official client takes over the deltas. */
  whole: boolean;
}

export class ChatStream implements StreamReader {
  private readonly choices = new Map<number, Choice>();
  /** Few are ever edited, so what was parsed of them is not kept. */
  private readonly kept: Frame[] = [];
  private doneFrame = "";
  private latest: Json = {};

  constructor(private readonly model: string) {}

  read(frame: Frame): Piece {
    if (frame.data === undefined) return this.withoutChoices(frame);
    if (frame.data.startsWith("[DONE]")) {
      this.doneFrame = frame.raw;
      return { kind: "kept", texts: [], last: true };
    }
    const body = objectAt(parseJson(frame.data), "an event of the stream");
    if (body.error) {
      const raw = isAbsent(body.choices) ? frame.raw : written({ error: body.error });
      return { kind: "error", raw };
    }
    if (isAbsent(body.choices) && isAbsent(body.usage)) return plainPiece(frame, true);
    const entries = objectsAt(body.choices, "choices");
    if (entries.length === 0) return this.withoutChoices(frame);
    if (body.id) this.latest = body;
    return this.withChoices(frame, body, entries);
  }

  calls(): Map<number, readonly ToolCall[]> {
    const all = [...this.choices];
    const isWhole = this.doneFrame !== "" || all.every(([, choice]) => choice.finished);
    if (all.length === 0 || !isWhole) throw new WireError("the stream ended before the reply did");
    return new Map(
      all.map(([index, { calls }]) => [index, readAssistant(calls.assembled()).calls]),
    );
  }

  whole(): Json {
    const choices = [...this.choices.values()].map(({ calls, said }) => ({
      message: { ...said.fields(), ...calls.assembled() },
    }));
    return { choices };
  }

  /** A choice that is edited or ambiguous is sent as one delta: exactly what was judged. */
  release(edits: ReadonlyMap<number, ChoiceEdit>): string {
    const callsLeft = new Map<number, number>();
    let before = "";
    let after = "";
    for (const [index, choice] of this.choices) {
      const { text, blocked } = edits.get(index) ?? { text: "", blocked: new Set<number>() };
      const isPlain = !choice.calls.ambiguous && !choice.whole;
      if (isPlain && blocked.size === 0 && text === choice.keptText) continue;
      const calls = withoutCalls(choice.calls.assembled(), blocked);
      const left = readAssistant(calls).calls.length;
      const role = choice.roleSent ? undefined : "assistant";
      callsLeft.set(index, left);
      before += this.saying(index, { role, content: text || undefined, ...calls }, null);
      if (!choice.finished) after += this.saying(index, {}, finishReason(null, left));
    }
    const kept = this.kept.map((frame) => emptied(frame, callsLeft)).join("");
    return before + kept + after + this.doneFrame;
  }

  heartbeat(): string {
    return ": keep-alive\n\n";
  }

  private withoutChoices(frame: Frame): Piece {
    if (this.kept.length === 0) return plainPiece(frame);
    this.kept.push(frame);
    return { kind: "kept", texts: [], last: false };
  }

  private withChoices(frame: Frame, body: Json, entries: readonly Json[]): Piece {
    const texts = entries.map((entry) => this.readEntry(entry));
    const waits = texts.some(({ choice }) => this.choiceAt(choice).waiting);
    for (const [place, { choice: index, text }] of texts.entries()) {
      const choice = this.choiceAt(index);
      choice.waiting = waits;
      if (waits) choice.keptText += text;
      else choice.roleSent ||= Boolean(deltaOf(entries[place] ?? {}).role);
    }
    if (waits) {
      this.kept.push(frame);
      return { kind: "kept", texts, last: false };
    }
    const rewrite = (given: readonly string[]): string =>
      rewritten(
        frame,
        body,
        entries.map((entry, place) => withText(entry, given[place] ?? "")),
      );
    return { kind: "open", texts, rewrite, fragile: entries.some(({ logprobs }) => logprobs) };
  }

  private readEntry(entry: Json): ChoiceText {
    const index = indexOf(entry);
    const choice = this.choiceAt(index);
    const delta = deltaOf(entry);
    choice.calls.add(delta);
    const text = readContent(delta.content, "");
    choice.said.add(delta, text);
    choice.finished ||= Boolean(entry.finish_reason);
    choice.whole ||= !isAbsent(entry.message);
    choice.waiting ||= choice.calls.begun || choice.finished || choice.whole;
    return { choice: index, text };
  }

  private choiceAt(index: number): Choice {
    const known = this.choices.get(index);
    if (known !== undefined) return known;
    const choice = {
      calls: new CallFragments(),
      said: new Said(),
      waiting: false,
      keptText: "",
      roleSent: false,
      finished: false,
      whole: false,
    };
    this.choices.set(index, choice);
    return choice;
  }

  private saying(index: number, delta: Json, finish: unknown): string {
    const { id, created, model = this.model } = this.latest;
    const choices = [{ index, delta, finish_reason: finish }];
    return written({ id, object: "chat.completion.chunk", created, model, choices });
  }
}

function indexOf(entry: Json): number {
  const index = entry.index ?? 0;
  const isWhole = typeof index === "number" && Number.isInteger(index);
  if (isWhole && index >= 0 && index < MOST_CHOICES) return index;
  throw new WireError(`a choice's index is not a whole number below ${MOST_CHOICES}`);
}

function deltaOf(entry: Json): Json {
  return objectAt(entry.delta ?? entry.message ?? {}, "a choice's delta");
}

function withText(entry: Json, text: string): Json {
  const delta = deltaOf(entry);
  const content = rewriteContent(delta.content, text, "");
  return { ...entry, delta: { ...delta, content }, logprobs: entry.logprobs && null };
}

/** A kept frame without the text and calls of the choices that were sent anew. */
function emptied(frame: Frame, callsLeft: ReadonlyMap<number, number>): string {
  if (callsLeft.size === 0 || frame.data === undefined) return frame.raw;
  const body = objectAt(parseJson(frame.data), "an event of the stream");
  const entries = objectsAt(body.choices, "choices");
  if (!entries.some((entry) => callsLeft.has(indexOf(entry)))) return frame.raw;
  const choices = entries.map((entry) => {
    const left = callsLeft.get(indexOf(entry));
    if (left === undefined) return entry;
    const { role, content, tool_calls, function_call, ...delta } = deltaOf(entry);
    const finish = entry.finish_reason ? finishReason(entry.finish_reason, left) : null;
    const logprobs = entry.logprobs && null;
    return { ...entry, delta, message: undefined, logprobs, finish_reason: finish };
  });
  const saysSomething = ({ delta, finish_reason }: Json): boolean =>
    Boolean(finish_reason) || (isObject(delta) && Object.keys(delta).length > 0);
  return choices.some(saysSomething) || body.usage ? rewritten(frame, body, choices) : "";
}

function written(body: Json): string {
  return serverSentEvents.write(JSON.stringify(body));
}

function rewritten({ data = "" }: Frame, body: Json, choices: readonly Json[]): string {
  return serverSentEvents.write(restringify(data, body, { ...body, choices }));
}
