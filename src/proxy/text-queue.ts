import type { ChoiceText, OpenPiece } from "../models/stream.js";

interface Lane {
  /** What the judge has let through, and the client has yet to get. */
  cleared: string;
  /** Whether that still lines up with the frames, so that they can go as they came. */
  aligned: boolean;
}

/**
 * The judge lets text through at other places than the upstream cut it. A frame waits here until
 * all of its text is cleared, so that an untouched stream keeps its very bytes.
 */
export class TextQueue {
  private waiting: { raw: string; piece: OpenPiece }[] = [];
  private readonly lanes = new Map<number, Lane>();

  add(raw: string, piece: OpenPiece): void {
    this.waiting.push({ raw, piece });
  }

  clear(choice: number, text: string): void {
    this.laneOf(choice).cleared += text;
  }

  /** Whether something that the client could show is stuck behind text that is held back. */
  get stalled(): boolean {
    const [first] = this.waiting;
    if (first === undefined || first.piece.fragile) return false;
    const isOther = this.waiting.at(-1)?.piece.texts.every(({ text }) => text === "");
    return isOther || [...this.lanes.values()].some(({ cleared }) => /\S/.test(cleared));
  }

  /** The frames that are ready. With `now`, the others too, cut down to what is cleared. */
  take(now = false): string {
    const ready = this.takeWhile((piece) => now && piece.remainder === undefined);
    return now ? ready + this.cutFirst() : ready;
  }

  /** Every frame, once the judge has nothing more to clear. */
  takeAll(): string {
    return this.takeWhile(() => true);
  }

  /** What is cleared of the first frame. Its remainder waits, so that no text changes blocks. */
  private cutFirst(): string {
    const piece = this.waiting[0]?.piece;
    const [first] = piece?.texts ?? [];
    if (piece?.remainder === undefined || first === undefined) return "";
    const lane = this.laneOf(first.choice);
    const { cleared } = lane;
    if (cleared === "") return "";
    lane.cleared = "";
    this.waiting[0] = { raw: "", piece: piece.remainder(first.text.slice(cleared.length)) };
    return piece.rewrite([cleared]);
  }

  private takeWhile(mayCut: (piece: OpenPiece) => boolean): string {
    let taken = "";
    let count = 0;
    for (const { raw, piece } of this.waiting) {
      if (!mayCut(piece) && piece.texts.some((text) => this.isPending(text))) break;
      const texts = piece.texts.map((text) => this.takeText(text));
      const isSame = texts.every((text, place) => text === piece.texts[place]?.text);
      taken += isSame && !piece.remainder ? raw : piece.rewrite(texts);
      count += 1;
    }
    if (count > 0) this.waiting = this.waiting.slice(count);
    return taken;
  }

  /** What no frame has carried. */
  rest(choice: number): string {
    return this.laneOf(choice).cleared;
  }

  private isPending({ choice, text }: ChoiceText): boolean {
    const { cleared, aligned } = this.laneOf(choice);
    return aligned && cleared.length < text.length && text.startsWith(cleared);
  }

  private takeText({ choice, text }: ChoiceText): string {
    const lane = this.laneOf(choice);
    lane.aligned &&= lane.cleared.startsWith(text);
    const taken = lane.aligned || text === "" ? text : lane.cleared;
    lane.cleared = lane.cleared.slice(taken.length);
    return taken;
  }

  private laneOf(choice: number): Lane {
    const lane = this.lanes.get(choice) ?? { cleared: "", aligned: true };
    this.lanes.set(choice, lane);
    return lane;
  }
}
