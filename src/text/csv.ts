import { revealControls } from "./printable.js";

/** A spreadsheet runs a cell that starts so, even a quoted one. */
const FORMULA = /^(?:\s*[=+\-@＝＋－＠]|[\t\n])/;

function cellOf(text: string): string {
  const shown = revealControls(text);
  return `"${FORMULA.test(shown) ? "'" : ""}${shown.replaceAll('"', '""')}"`;
}

/** Rows as RFC 4180 CSV, in which no cell is a formula or holds a terminal escape. */
export function toCsv(rows: readonly (readonly string[])[]): string {
  return rows.map((row) => `${row.map(cellOf).join(",")}\r\n`).join("");
}
