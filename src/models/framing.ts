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
  split(): Splitter {
    const lines = lineSplitter(/\n/g);
    const frameOf = (raw: string): Frame => ({ raw, data: raw.trim() || undefined });
    return {
      push: (text): Frame[] => lines.push(text).map(frameOf),
      end: (): Frame[] => lines.end().map(frameOf),
    };
  },
  write: (data): string => `${data}\n`,
};

export const serverSentEvents: Framing = {
  contentType: "text/event-stream",
  terminator: "\n\n",
  canBegin: (text): boolean => !/^\s*\{/.test(text),
  split: eventSplitter,
  write: (data): string => `data: ${data.replaceAll("\n", "\ndata: ")}\n\n`,
};

const FIELD = /^\ufeff?(data|event|id|retry|)(?:: ?|$)/;

function eventSplitter(): Splitter {
  const lines = lineSplitter(/\r\n?|\n/g);
  let raw = "";
  let data: string[] = [];
  let event: string | undefined;

  const close = (): Frame => {
    const frame = { raw, data: data.join("\n") || undefined, event };
    event = undefined;
    raw = "";
    data = [];
    return frame;
  };

  const take = (whole: string): Frame[] => {
    raw += whole;
    const line = whole.replace(/\r?\n$|\r$/, "");
    if (line === "") return [close()];
    const field = FIELD.exec(line);
    // A lenient client might find a call in a line that the standard tells it to ignore.
    if (field === null) throw new WireError("a line of the stream is not a server-sent event");
    if (field[1] === "data") data.push(line.slice(field[0].length));
    if (field[1] === "event") event = line.slice(field[0].length).trim();
    return [];
  };

  return {
    *push(text: string): Iterable<Frame> {
      for (const line of lines.push(text)) yield* take(line);
    },
    end: (): Frame[] => [...lines.end().flatMap(take), ...(raw === "" ? [] : [close()])],
  };
}

/** Cuts text into lines that keep their ends. It looks at each character once. */
function lineSplitter(lineEnd: RegExp): { push(text: string): string[]; end(): string[] } {
  let begun = "";
  let carried = "";
  return {
    push(piece: string): string[] {
      // A last CR waits, since an LF may follow it.
      const joined = carried + piece;
      carried = joined.endsWith("\r") ? "\r" : "";
      const text = joined.slice(0, joined.length - carried.length);
      const lines: string[] = [];
      let start = 0;
      for (const found of text.matchAll(lineEnd)) {
        const end = found.index + found[0].length;
        lines.push(begun + text.slice(start, end));
        begun = "";
        start = end;
      }
      begun += text.slice(start);
      return lines;
    },
    end: (): string[] => [begun + carried].filter((line) => line !== ""),
  };
}
