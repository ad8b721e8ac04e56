import { StringDecoder } from "node:string_decoder";
import { type ApiError, type ChoiceEdit, type ModelApi, partsOf } from "../models/api.js";
import type { Frame, Splitter } from "../models/framing.js";
import type { StreamReader } from "../models/stream.js";
import type { ChoiceJudge, Judgement } from "./judgement.js";
import { TextQueue } from "./text-queue.js";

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
  private readonly choices = new Map<number, ChoiceJudge>();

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
  end(settle?: (verdicts: readonly ChoiceEdit[]) => void): string {
    for (const frame of this.ended ? [] : this.splitter.end()) {
      this.read(frame, this.api.framing.terminator);
    }
    if (this.upstreamError !== undefined) return this.queue.takeAll() + this.upstreamError;

    const verdicts = [...this.reader.calls()].map(([choice, calls]) => {
      const edit = this.judgeOf(choice).end(calls);
      this.queue.clear(choice, partsOf(edit).said);
      return { choice, ...edit };
    });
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
    const piece = this.reader.read(frame);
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

  private judgeOf(choice: number): ChoiceJudge {
    const judge = this.choices.get(choice) ?? this.judgement.openChoice();
    this.choices.set(choice, judge);
    return judge;
  }
}
