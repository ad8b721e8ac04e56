import type { ToolDefinition } from "../conversation.js";
import { matchFrom, namesNoTool, openersFor } from "./openers.js";
import { type CallPassage, findCallPassages } from "./parse.js";

/** Past this, an opener that is still in doubt is not scanned again, but held to the end. */
const LONGEST_DOUBT = 1000;
/** In the middle of a line, nothing else begins an opener. */
const MAY_LEAD_TO_OPENER = /[<[\n]/;

/**
 * Small models write calls as text, and some clients run them. The gate lets text through until
 * such a call may begin, and holds all from there to the reply's end.
 */
export class TextCallGate {
  /** What is held, after one character that stands for the text before: a line's start or not. */
  private held = "\n";
  private shut = false;

  constructor(private readonly tools: readonly ToolDefinition[]) {}

  /** Takes the next piece, and returns what is no part of a call. */
  push(text: string): string {
    if (this.held === "." && !MAY_LEAD_TO_OPENER.test(text)) return text;
    this.held += text;
    if (this.shut) return "";
    const start = this.firstDoubt();
    const passed = this.held.slice(1, start);
    const line = this.held.slice(0, start);
    const atLineStart = line.slice(line.trimEnd().length).includes("\n");
    this.held = (atLineStart ? "\n" : ".") + this.held.slice(start);
    this.shut ||= this.held.length > LONGEST_DOUBT;
    return passed;
  }

  /** What was held, and the calls in it. */
  end(): { text: string; passages: CallPassage[] } {
    const passages = findCallPassages(this.held, 1, this.tools).map((passage) => ({
      ...passage,
      start: passage.start - 1,
      end: passage.end - 1,
    }));
    return { text: this.held.slice(1), passages };
  }

  private firstDoubt(): number {
    const { begun } = openersFor(this.tools);
    const { held } = this;
    for (let at = matchFrom(begun, held, 1); at; at = matchFrom(begun, held, at.index + 1)) {
      if (at.index + at[0].length === held.length) return at.index;
      this.shut = !namesNoTool(at[0], this.tools);
      if (this.shut) return at.index;
    }
    return held.length;
  }
}
