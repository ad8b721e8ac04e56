import { checkpoint } from "../../text/checkpoint.js";
import type { Openings } from "./openings.js";

/** One kind of thing to redact. A unit runs from an opening to its end, and is judged whole. */
export interface Form {
  openings: Openings;
  /** An opening that begins with a letter counts in the middle of a word too. */
  midWord?: boolean;
  /** Without it the opening is the whole unit. */
  end?: Ending;
  /** Whether its rewriting needs the line so far. */
  looksBack?: boolean;
}

export interface Ending {
  /**
   * Global. Its first match ends the unit. More text must never move that match, which may depend
   * on no more than `REACH` characters.
   */
  pattern: RegExp;
  /** After a match of just this text, the unit goes on to another ending. */
  unless?: { match: string; next: Ending };
}

export interface Stage {
  /** Takes the next piece of a text, and returns what is settled. */
  pass(piece: string, isLast: boolean): string;
}

/** `before` is the line so far. */
export type Rewrite = (unit: string, before: string) => string;

const LONGEST_UNIT = 16_384;
const LOOK_BACK = 500;
const REACH = 64;

interface OpenUnit {
  /** What has been searched in vain. It is not read again until the unit ends. */
  passed: string;
  ending: Ending;
  /** Whether the first character that is held is there only to be looked back on. */
  hasLead: boolean;
}

/** What it returns depends on the text alone, never on where the pieces were cut. */
export class FormStage implements Stage {
  #held = "";
  #unit: OpenUnit | undefined;
  /** The end of the text before what is held or open, if the form looks back. */
  #before = "";
  #endsInWord = false;

  constructor(
    private readonly form: Form,
    private readonly rewrite: Rewrite,
  ) {}

  pass(piece: string, isLast: boolean): string {
    let text = this.#held + piece;
    if (this.#unit === undefined && this.form.openings.skip(text, 0) === text.length) {
      this.#held = "";
      this.#leave(text);
      return text;
    }
    let released = "";
    for (let isDone = false; !isDone; ) {
      const step = this.#unit ? this.#extend(this.#unit, text, isLast) : this.#seek(text, isLast);
      released += step.released;
      text = step.rest;
      isDone = step.waits;
    }
    this.#held = text;
    return released;
  }

  /** Goes as far as the next opening. */
  #seek(text: string, isLast: boolean): Step {
    const { openings, midWord, end } = this.form;
    let length: number | undefined = 0;
    let at = openings.skip(text, 0);
    for (; at < text.length; at = openings.skip(text, at + 1)) {
      if (!midWord && this.#isMidWord(text, at)) continue;
      length = openings.lengthAt(text, at, isLast);
      if (length !== 0) break;
    }
    const released = text.slice(0, at);
    this.#leave(released);
    if (!length) return { released, rest: text.slice(at), waits: true };
    const [opening, rest] = [text.slice(at, at + length), text.slice(at + length)];
    if (end === undefined) return { released: released + this.#close(opening), rest, waits: false };
    this.#unit = { passed: opening, ending: end, hasLead: false };
    return { released, rest, waits: false };
  }

  /** Goes as far as the open unit's end. */
  #extend(unit: OpenUnit, text: string, isLast: boolean): Step {
    const { pattern, unless } = unit.ending;
    const within = text.slice(0, LONGEST_UNIT - unit.passed.length);
    pattern.lastIndex = Number(unit.hasLead);
    const found = pattern.exec(within);
    const isOver = found !== null || isLast || unit.passed.length + text.length >= LONGEST_UNIT;
    const end = found === null ? within.length : found.index + found[0].length;
    const taken = isOver ? end : Math.max(0, end - REACH - 1);
    unit.passed += text.slice(0, taken);
    unit.hasLead ||= taken > 0;
    const rest = text.slice(taken);
    if (!isOver) return { released: "", rest, waits: true };
    if (unless === undefined || found?.[0] !== unless.match) {
      return { released: this.#close(unit.passed), rest, waits: false };
    }
    this.#unit = { passed: unit.passed, ending: unless.next, hasLead: false };
    return { released: "", rest, waits: false };
  }

  #close(unit: string): string {
    checkpoint();
    const before = this.#before.slice(-LOOK_BACK);
    this.#unit = undefined;
    this.#leave(unit);
    return this.rewrite(unit, before.slice(before.lastIndexOf("\n") + 1));
  }

  #leave(text: string): void {
    if (text === "") return;
    this.#endsInWord = isWordCode(text.charCodeAt(text.length - 1));
    if (!this.form.looksBack) return;
    this.#before += text;
    if (this.#before.length > LOOK_BACK * 2) this.#before = this.#before.slice(-LOOK_BACK);
  }

  #isMidWord(text: string, at: number): boolean {
    const isAfterWord = at === 0 ? this.#endsInWord : isWordCode(text.charCodeAt(at - 1));
    return isAfterWord && isWordCode(text.charCodeAt(at));
  }
}

interface Step {
  released: string;
  rest: string;
  /** Whether `rest` must wait for more text. */
  waits: boolean;
}

function isWordCode(code: number): boolean {
  const lower = code | 32;
  return (lower >= 97 && lower <= 122) || (code >= 48 && code <= 57) || code === 95;
}
