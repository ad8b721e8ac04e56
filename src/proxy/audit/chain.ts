import type { ChainBreak, ChainSummary } from "../../record/audit.js";
import { sha256 } from "../../text/digest.js";

const SEAL = /,"hash":"([\da-f]{64})"\}$/;
const LINE_START = '{"format":';
const MOST_TORN_SHOWN = 100;

/** A line's hash, if it is the right one for the rest of the line. */
export function trueHashOf(text: string): string | undefined {
  const seal = SEAL.exec(text);
  return seal && sha256(`${text.slice(0, seal.index)}}`) === seal[1] ? seal[1] : undefined;
}

/** Whether text that is not JSON could be a line that the guard had begun to write. */
export function beginsAsLine(text: string): boolean {
  return LINE_START.startsWith(text.slice(0, LINE_START.length));
}

/** Follows a log line by line, and keeps the first place where its chain does not hold. */
export class Chain {
  private readonly torn: number[] = [];
  private last: string | null = null;
  private broken: ChainBreak | undefined;
  /** The first torn line since the last entry. */
  private suspect: number | undefined;
  /** The two ends of the first gap. Should either turn up later, the lines were only moved. */
  private gap: { before: string | null; after: unknown } | undefined;
  private isExpectedSeen = false;

  /** `expected` is a hash that was kept elsewhere, and so must still be in the log. */
  constructor(private readonly expected?: string) {}

  /** A line whose own hash is right. */
  entry(line: number, hash: string, prev: unknown): void {
    const { broken, gap, last, suspect } = this;
    if (broken && gap && (hash === gap.after || prev === gap.before)) broken.kind = "reordered";
    if (!broken && prev !== last) {
      if (suspect !== undefined) this.broken = { line: suspect, kind: "changed" };
      else if (hash === last) this.broken = { line, kind: "repeated" };
      else {
        this.broken = { line, kind: "removed" };
        this.gap = { before: last, after: prev };
      }
    }
    this.isExpectedSeen ||= hash === this.expected;
    this.last = hash;
    this.suspect = undefined;
  }

  /** Any other line. A crash leaves a line's beginning, and the next entry links past it. */
  other(line: number, text: string, isJson: boolean): void {
    if (isJson || !beginsAsLine(text) || SEAL.test(text)) {
      this.broken ??= { line, kind: "changed" };
      return;
    }
    if (this.torn.length < MOST_TORN_SHOWN) this.torn.push(line);
    this.suspect ??= line;
  }

  summary(lastLine: number): ChainSummary {
    const isShort = this.expected !== undefined && !this.isExpectedSeen;
    const broken = this.broken ?? (isShort ? { line: lastLine, kind: "shortened" as const } : null);
    return { intact: broken === null, broken, torn_lines: this.torn, last_hash: this.last };
  }
}
