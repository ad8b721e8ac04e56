import { countLineFeeds, linesOf } from "../text/lines.js";
import { InputError } from "./input-error.js";

const CELL_LIMIT = 2_000_000;
/** A title takes a few lines, and a heading a few words. */
const HEADER_WITHIN = 1024 * 1024;

export interface CsvRow {
  /** Where the row begins. */
  line: number;
  cells: string[];
}

/** The rows that hold anything. Cells are parted by the first line's comma, semicolon or tab. */
export function parseCsv(text: string, file: string): CsvRow[] {
  const separator = /^[^,;\t\n]*([,;\t])/.exec(text.trimStart())?.[1] ?? ",";
  const bare = new RegExp(`[^${separator}\n]*`, "y");
  const rows: CsvRow[] = [];
  let row: CsvRow = { line: 1, cells: [] };
  let kept = 0;
  for (let at = 0, line = 1; at <= text.length; ) {
    const { cell, end } = cellAt(text, at, bare);
    if (cell === undefined || ![separator, "\n", undefined].includes(text[end])) {
      const hint = 'End the cell with ", and write a quote inside it as "".';
      throw new InputError("A quoted cell is not closed properly.", { at: { file, line }, hint });
    }
    if (kept + row.cells.push(cell) > CELL_LIMIT) {
      const message = `The file has more than the limit of ${CELL_LIMIT.toLocaleString("en")} cells.`;
      throw new InputError(message, { at: { file, line } });
    }
    line += countLineFeeds(cell);
    at = end + 1;
    if (text[end] === separator) continue;
    if (row.cells.some((each) => each.trim() !== "")) {
      rows.push(row);
      kept += row.cells.length;
    }
    row = { line: ++line, cells: [] };
  }
  return rows;
}

/** There is no `cell` if its quote is never closed. Spaces round a quoted cell are passed over. */
function cellAt(text: string, start: number, bare: RegExp): { cell?: string; end: number } {
  const open = afterSpaces(text, start);
  if (text[open] !== '"') {
    bare.lastIndex = start;
    bare.test(text);
    return { cell: text.slice(start, bare.lastIndex), end: bare.lastIndex };
  }
  let close = text.indexOf('"', open + 1);
  while (close >= 0 && text[close + 1] === '"') close = text.indexOf('"', close + 2);
  if (close < 0) return { end: text.length };
  const cell = text.slice(open + 1, close).replaceAll('""', '"');
  return { cell, end: afterSpaces(text, close + 1) };
}

function afterSpaces(text: string, start: number): number {
  let at = start;
  while (text[at] === " ") at++;
  return at;
}

/**
 * Empties the lines above the first that has all of `headings`, which keeps the numbers of those
 * below. Undefined when no line near the top has them.
 */
export function withoutTitle(text: string, headings: readonly string[]): string | undefined {
  let above = 0;
  for (const { start, line } of linesOf(text.slice(0, HEADER_WITHIN))) {
    const cells = line
      .replaceAll('"', "")
      .toLowerCase()
      .split(/[,;\t]/);
    if (headings.every((name) => cells.some((cell) => cell.trim() === name))) {
      return "\n".repeat(above) + text.slice(start);
    }
    above++;
  }
  return undefined;
}
