import type { InputError, Place } from "../input/input-error.js";
import { maskSecrets } from "../secrets/mask.js";
import { printable } from "../text/printable.js";

const EXCERPT_WIDTH = 160;

function write(stream: NodeJS.WriteStream, lines: readonly string[]): void {
  stream.write(lines.map((line) => `${printable(line)}\n`).join(""));
}

/** Results, on standard output. No line can carry a terminal escape. */
export function print(...lines: string[]): void {
  write(process.stdout, lines);
}

/** A whole document, on standard output. Its own format has already escaped the text in it. */
export function printDocument(document: string): void {
  process.stdout.write(document);
}

/** As `printDocument`, for one too large to hold. It waits for a slow reader. */
export async function printPieces(pieces: Iterable<string | Buffer>): Promise<void> {
  for (const piece of pieces) {
    if (await new Promise((resolve) => process.stdout.write(piece, resolve))) return;
  }
}

/** Progress, warnings and errors, on standard error. */
export function tell(...lines: string[]): void {
  write(process.stderr, lines.map(maskSecrets));
}

export function tellError({
  message,
  at,
  hint,
}: Pick<InputError, "message" | "at" | "hint">): void {
  tell(`error: ${message}`, ...(at ? placeLines(at) : []), ...(hint ? [`hint: ${hint}`] : []));
}

function placeLines({ file, line, column, excerpt, length = 1 }: Place): string[] {
  const address = `  ${[file, line, column].filter((part) => part !== undefined).join(":")}`;
  if (column === undefined || !excerpt || excerpt.length > EXCERPT_WIDTH) return [address];
  const gutter = " ".repeat(String(line).length);
  const marks = "^".repeat(Math.max(1, Math.min(length, excerpt.length - column + 1)));
  return [address, `  ${line} | ${excerpt}`, `  ${gutter} | ${" ".repeat(column - 1)}${marks}`];
}
