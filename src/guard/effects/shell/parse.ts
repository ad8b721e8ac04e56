import { forEachChild, type ParsedScript, parse, type SyntaxNode } from "unbash";
import type { Meter } from "../work.js";

type Substitution = Extract<SyntaxNode, { type: "CommandExpansion" | "ProcessSubstitution" }>;

/** What it costs for the parser to look at one character. */
const LOOK = 8;

/**
 * A text that charges for each look at it. On some input, such as unclosed substitutions among
 * here-documents, unbash goes over the same characters for minutes, and has no limit of its own.
 */
class MeteredText extends String {
  readonly #text: string;
  readonly #meter: Meter;

  constructor(text: string, meter: Meter) {
    super(text);
    this.#text = text;
    this.#meter = meter;
  }

  override charCodeAt(at: number): number {
    this.#meter.spend(LOOK);
    return this.#text.charCodeAt(at);
  }

  override slice(start?: number, end?: number): string {
    const piece = this.#text.slice(start, end);
    this.#meter.spend(LOOK + piece.length);
    return piece;
  }

  override startsWith(wanted: string, at?: number): boolean {
    this.#meter.spend(LOOK + wanted.length);
    return this.#text.startsWith(wanted, at);
  }

  override indexOf(wanted: string, from: number = 0): number {
    const at = this.#text.indexOf(wanted, from);
    this.#meter.spend(LOOK + Math.max(0, (at < 0 ? this.#text.length : at) - from));
    return at;
  }

  override lastIndexOf(wanted: string, from: number = this.#text.length): number {
    const at = this.#text.lastIndexOf(wanted, from);
    this.#meter.spend(LOOK + Math.max(0, from - at));
    return at;
  }
}

/** The parser is lazy, so the meter also runs while the script's parts are read. */
export function parseShell(source: string, meter: Meter): ParsedScript {
  return parse(new MeteredText(source, meter) as unknown as string);
}

/** The script of a substitution in `parent`. It is absent if it lies too deep to be parsed. */
export function scriptOf(
  part: Substitution,
  parent: SyntaxNode,
  meter: Meter,
): ParsedScript | undefined {
  const { text } = part;
  if (!text.startsWith("`") || !text.includes("\\")) return part.script;
  // unbash would take the escapes out of a copy, and parse that with no meter.
  const isQuoted = parent.type === "DoubleQuoted" || parent.type === "LocaleString";
  const escaped = isQuoted ? '$`\\"' : "$`\\";
  meter.spend(text.length * LOOK);
  const source = text.replace(/\\([\s\S]?)|`/g, (whole, next?: string) =>
    next === undefined || escaped.includes(next) ? (next ?? "") : whole,
  );
  return Object.assign(parseShell(source, meter), { source });
}

/** Visits a node's children, with the script of a command substitution in its place. */
export function forEachPart(
  node: SyntaxNode,
  meter: Meter,
  visit: (child: SyntaxNode) => void,
): void {
  forEachChild(node, (child) => {
    const inner = child.type === "CommandExpansion" ? scriptOf(child, node, meter) : child;
    if (inner === undefined) throw new RangeError("The command is nested too deeply.");
    visit(inner);
  });
}
