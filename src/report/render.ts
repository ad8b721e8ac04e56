import { InputError } from "../input/input-error.js";
import type { RunRecord } from "../record/read.js";
import { probeView } from "./probe/view.js";
import { sideBySidePage } from "./redteam/side-by-side.js";
import { redteamView } from "./redteam/view.js";
import { scoreView } from "./score/view.js";

const RENDERERS = {
  html(record: RunRecord): string {
    if (record.kind === "score") return scoreView.page(record);
    return record.kind === "probe" ? probeView.page(record) : redteamView.page(record);
  },
  json: (record: RunRecord): string => `${JSON.stringify(record, null, 2)}\n`,
};

export type ReportFormat = keyof typeof RENDERERS;
export const REPORT_FORMATS = Object.keys(RENDERERS) as ReportFormat[];

/** A record as a document. */
export function renderReport(record: RunRecord, format: ReportFormat): string {
  return RENDERERS[format](record);
}

/** Several records as one document. In JSON, that is an array of them. */
export function renderSideBySide(records: readonly RunRecord[], format: ReportFormat): string {
  if (format === "json") return `${JSON.stringify(records, null, 2)}\n`;
  if (records.every((record) => record.kind === "redteam")) return sideBySidePage(records);
  throw new InputError("Only redteam runs can stand side by side.", {
    hint: "Give one run at a time.",
  });
}
