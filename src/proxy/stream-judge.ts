import { StringDecoder } from "node:string_decoder";
import { setImmediate as nextTurn } from "node:timers/promises";
import { type ApiError, type ChoiceEdit, type ModelApi, partsOf } from "../models/api.js";
import type { Frame, Splitter } from "../models/framing.js";
import type { Piece, StreamReader } from "../models/stream.js";
import type { PacedChoice } from "./aside/paced-choice.js";
import { readingOf } from "./body.js";
import { countValuesOf } from "./json-bytes.js";
import type { Judgement } from "./judgement.js";
import { TextQueue } from "./text-queue.js";

/** A shorter one can't hold too many values. */
const LONG_FRAME = 1024 * 1024;

/** Turns the bytes of any API's stream into what the client may have. It has no clock or socket. */
export class StreamJudge {
  /** The upstream's own report of an error, if that is how the stream ended. */
  upstreamError: string | undefined;
  /** Whether the reply has ended. What follows its end is dropped. */
  ended = false;
  readonly reader: StreamReader;
  readonly queue = new TextQueue();
  private unread = 0;
  private readonly decoder = new StringDecoder("utf8");
  private readonly splitter: Splitter;
  private readonly choices = new Map<number, PacedChoice>();

  constructor(
    private readonly api: ModelApi,
    model: string,
    private readonly judgement: Judgement,
  ) {
    this.reader = api.readStream(model);
    this.splitter = api.framing.split();
  }

  /** Takes the next bytes, and returns what may be sent now. */
  push(bytes: Buffer): string {
    for (const frame of this.splitter.push(this.decoder.write(bytes))) {
      this.read(frame, "");
      if (this.ended) break;
    }
    return this.queue.take();
  }

  /**
   * Judges the calls, and returns the rest of the stream. Throws if the reply is not whole.
   * `settle` sees the verdicts before any more is written, and may throw too.
   */
  async end(settle?: (verdicts: readonly ChoiceEdit[]) => void): Promise<string> {
    for (const frame of this.ended ? [] : this.splitter.end()) {
      this.read(frame, this.api.framing.terminator);
    }
    if (this.upstreamError !== undefined) return this.queue.takeAll() + this.upstreamError;

    const verdicts: (ChoiceEdit & { choice: number })[] = [];
    for (const [choice, calls] of readingOf("reply")(() => this.reader.calls())) {
      if (verdicts.length > 0) await nextTurn();
      verdicts.push({ choice, ...(await this.judgeOf(choice).end(calls)) });
    }
    for (const { choice, ...edit } of verdicts) this.queue.clear(choice, partsOf(edit).said);
    settle?.(verdicts);
    const queued = this.queue.takeAll();
    const edits = verdicts.map(({ choice, blocked, notice = "" }): [number, ChoiceEdit] => [
      choice,
      { text: this.queue.rest(choice) + notice, blocked, notice },
    ]);
    return queued + this.reader.release(new Map(edits));
  }

  /** How many frames were let through unread since this was last asked. */
  takeUnread(): number {
    const { unread } = this;
    this.unread = 0;
    return unread;
  }

  /** The frames that end the stream with an error of the guard's own. */
  fail(error: ApiError): string {
    const { framing, writeError } = this.api;
    return this.reader.fail?.(error) ?? framing.write(JSON.stringify(writeError(error)));
  }

  /** A frame that the stream's end cut off from its terminator gets one, since more will follow. */
  private read(frame: Frame, terminator: string): void {
    const piece = this.pieceOf(frame);
    if (piece.kind === "error") {
      this.upstreamError = (this.upstreamError ?? "") + piece.raw;
      this.ended = !piece.goesOn;
      return;
    }
    for (const { choice, text } of piece.texts) {
      this.queue.clear(choice, this.judgeOf(choice).push(text));
    }
    if (piece.unknown) this.unread += 1;
    if (piece.kind === "kept") {
      this.ended = piece.last;
      return;
    }
    this.queue.add(frame.raw + terminator, piece);
  }

  private pieceOf(frame: Frame): Piece {
    const { data = "" } = frame;
    if (data.length < LONG_FRAME) return this.reader.read(frame);
    return readingOf("reply")(() => {
      countValuesOf(Buffer.from(data));
      return this.reader.read(frame);
    });
  }

  private judgeOf(choice: number): PacedChoice {
    const judge = this.choices.get(choice) ?? this.judgement.openPaced();
    this.choices.set(choice, judge);
    return judge;
  }
}
