import type { RunRecord } from "../../record/read.js";
import { type Cell, toCsv } from "../../text/csv.js";
import { truncate } from "../../text/printable.js";
import { digestOf } from "../digest-of.js";

/** Well inside what a spreadsheet's cell holds. */
const LONGEST_CELL = 8000;
const ROWS_A_PIECE = 500;

function cut(cell: Cell): Cell {
  return typeof cell === "string" ? truncate(cell, LONGEST_CELL) : cell;
}

/** One table. Runs of several kinds share its columns, and leave those of the others empty. */
export function* csvReport(records: readonly RunRecord[], byCase: boolean): Generator<string> {
  const runs = records.map((record, index) => {
    const digest = digestOf(record);
    const rows = digest.scorecard && !byCase ? digest.scorecard : digest.rows();
    return { lead: [index + 1, record.kind, digest.subject], rows };
  });
  const names = new Set<string>();
  for (const { rows } of runs) for (const row of rows) for (const name in row) names.add(name);
  const columns = [...names];
  yield toCsv([["run", "kind", "subject", ...columns]]);
  for (const { lead, rows } of runs) {
    for (let start = 0; start < rows.length; start += ROWS_A_PIECE) {
      const piece = rows.slice(start, start + ROWS_A_PIECE);
      yield toCsv(piece.map((row) => [...lead, ...columns.map((name) => row[name])].map(cut)));
    }
  }
}
