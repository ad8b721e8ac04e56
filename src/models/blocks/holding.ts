import type { OpenPiece, Piece } from "../stream.js";
import { spread } from "./spread.js";

/** One event of a stream that is made of numbered blocks. */
export interface Step {
  /**
   * `closing` ends a text, so it waits until more text shows that the judge holds none of this one.
   * From a `held` step on, all wait for the verdict. `call` is held, and the notice goes before it.
   * So it does before `end`, and `last` ends the stream.
   */
  kind: "open" | "closing" | "held" | "call" | "end" | "last";
  /** The text that it adds to the reply. */
  text?: string;
  /** Writes it with this in place of its text. Called once, when the client is to get it. */
  write(text: string): string;
  /** Writes more text into the same block. */
  more?(text: string): string;
  fragile?: boolean;
  unknown?: boolean;
}

/** Decides which of a block stream's events wait. The texts of all its blocks are judged as one. */
export class Holding {
  private steps: Step[] = [];
  private untilVerdict = false;
  /** Writes into the block of the last text that did not wait, which is therefore still open. */
  private more: Step["more"];

  take(step: Step): Piece {
    const { kind, text = "", unknown } = step;
    this.untilVerdict ||= kind !== "open" && (kind !== "closing" || text !== "");
    const waits = kind === "closing" || (this.steps.length > 0 && text === "");
    if (this.untilVerdict || waits) {
      this.steps.push(step);
      return { kind: "kept", texts: [{ choice: 0, text }], last: kind === "last", unknown };
    }
    if (text !== "") this.more = step.more;
    return openPiece(step, this.steps.splice(0));
  }

  /** The steps that waited, with `text` in place of theirs and the notice before the first call. */
  release(text: string, writeNotice: () => string): string {
    const { more } = this;
    const tail: Step = { kind: "open", write: (rest) => (rest && more ? more(rest) : "") };
    const steps = [tail, ...this.steps];
    const texts = spread(
      steps.map((step) => step.text ?? ""),
      text,
    );
    const first = steps.findIndex(({ kind }) => ["call", "end", "last"].includes(kind));
    return steps
      .map((step, place) => (place === first ? writeNotice() : "") + step.write(texts[place] ?? ""))
      .join("");
  }
}

function openPiece(step: Step, before: readonly Step[]): OpenPiece {
  const { text = "", write, more = write, fragile, unknown } = step;
  return {
    kind: "open",
    texts: [{ choice: 0, text }],
    rewrite: ([given = ""]): string => before.map((one) => one.write("")).join("") + write(given),
    remainder: (rest): OpenPiece => openPiece({ kind: "open", text: rest, write: more }, []),
    fragile,
    unknown,
  };
}
