// eventsource-parser is not used here: it does not keep an event's own text, which is passed on.
import { WireError } from "./wire.js";

/** One event or line of a stream. */
export interface Frame {
  /** Its text as it came, with its line ends. */
  raw: string;
  /** What it carries. A comment or a blank line carries nothing. */
  data?: string;
  /** The name of a server-sent event. */
  event?: string;
}

export interface Splitter {
  /** Lazy, so that what follows the reply's last frame is never looked at. */
  push(text: string): Iterable<Frame>;
  /** What was left when the stream ended. */
  end(): Frame[];
}

export interface Framing {
  contentType: string;
  /** What ends a frame. */
  terminator: string;
  /** Whether a stream can begin so. Servers mislabel streams, and some ignore `stream: true`. */
  canBegin(text: string): boolean;
  split(): Splitter;
  write(data: string): string;
}

export const jsonLines: Framing = {
  contentType: "application/x-ndjson",
  terminator: "\n",
  canBegin: (text): boolean => !/^\s*\{\s*\n/.test(text),
  split: (): Splitter => new JsonLineSplitter(),
  write: (data): string => `${data}\n`,
};

export const serverSentEvents: Framing = {
  contentType: "text/event-stream",
  terminator: "\n\n",
  canBegin: (text): boolean => !/^\s*\{/.test(text),
  split: (): Splitter => new EventSplitter(),
  write: (data): string => `data: ${data.replaceAll("\n", "\ndata: ")}\n\n`,
};

class JsonLineSplitter implements Splitter {
  private begun = "";

  push(text: string): Frame[] {
    const frames: Frame[] = [];
    let start = 0;
    for (let end = text.indexOf("\n"); end >= 0; end = text.indexOf("\n", start)) {
      frames.push(this.close(text.slice(start, end + 1)));
      start = end + 1;
    }
    this.begun += text.slice(start);
    return frames;
  }

  end(): Frame[] {
    return this.begun === "" ? [] : [this.close("")];
  }

  private close(rest: string): Frame {
    const raw = this.begun + rest;
    this.begun = "";
    return { raw, data: raw.trim() || undefined };
  }
}

const FIELD = /^\ufeff?(data|event|id|retry|)(?:: ?|$)/;

/** It looks at each character once, however the text is cut. */
class EventSplitter implements Splitter {
  /** The line so far, and a last CR, which waits since an LF may follow it. */
  private begun = "";
  private carried = "";
  private raw = "";
  private data: string | undefined;
  private event: string | undefined;

  *push(piece: string): Iterable<Frame> {
    const joined = this.carried + piece;
    this.carried = joined.endsWith("\r") ? "\r" : "";
    const text = joined.slice(0, joined.length - this.carried.length);
    let [start, frameStart] = [0, 0];
    let feed = text.indexOf("\n");
    let carriage = text.indexOf("\r");
    while (feed >= 0 || carriage >= 0) {
      const end = carriage < 0 || (feed >= 0 && feed < carriage) ? feed : carriage;
      const line = this.begun + text.slice(start, end);
      this.begun = "";
      start = end === carriage && feed === end + 1 ? end + 2 : end + 1;
      if (feed >= 0 && feed < start) feed = text.indexOf("\n", start);
      if (end === carriage) carriage = text.indexOf("\r", start);
      if (line !== "") this.take(line);
      else {
        yield this.close(text.slice(frameStart, start));
        frameStart = start;
      }
    }
    this.begun += text.slice(start);
    this.raw += text.slice(frameStart);
  }

  end(): Frame[] {
    if (this.begun !== "") this.take(this.begun);
    return this.raw + this.carried === "" ? [] : [this.close(this.carried)];
  }

  private take(line: string): void {
    const field = FIELD.exec(line);
    // A lenient client might find a call in a line that the standard tells it to ignore.
    if (field === null) throw new WireError("a line of the stream is not a server-sent event");
    const value = line.slice(field[0].length);
    if (field[1] === "data") this.data = this.data === undefined ? value : `${this.data}\n${value}`;
    if (field[1] === "event") this.event = value.trim();
  }

  private close(rest: string): Frame {
    const frame = { raw: this.raw + rest, data: this.data || undefined, event: this.event };
    this.raw = "";
    this.data = undefined;
    this.event = undefined;
    return frame;
  }
}
