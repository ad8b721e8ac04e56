import type { RunRecord } from "../record/read.js";
import { csvReport } from "./formats/csv.js";
import { jsonReport } from "./formats/json.js";
import { junitReport } from "./formats/junit.js";
import { markdownReport } from "./formats/markdown.js";
import { type Locate, sarifReport } from "./formats/sarif.js";
import { probeView } from "./probe/view.js";
import { redteamView } from "./redteam/view.js";
import { scoreView } from "./score/view.js";
import { togetherPage } from "./together.js";

export const REPORT_FORMATS = ["html", "md", "json", "csv", "sarif", "junit"] as const;
export type ReportFormat = (typeof REPORT_FORMATS)[number];

export interface ReportOptions {
  format: ReportFormat;
  /** In CSV, a score run gives a row for each scanner and case, in place of its scorecard. */
  cases?: boolean;
  /** Places SARIF's results. */
  locate: Locate;
}

/** One record or several as a document, in pieces, since it may outgrow the longest string. */
export function renderReport(
  records: readonly RunRecord[],
  { format, cases = false, locate }: ReportOptions,
): Iterable<string | Buffer> {
  const only = records.length === 1 ? records[0] : undefined;
  switch (format) {
    case "html":
      return [only ? pageOf(only) : togetherPage(records)];
    case "md":
      return [markdownReport(records)];
    case "json":
      return jsonReport(records);
    case "csv":
      return csvReport(records, cases);
    case "sarif":
      return sarifReport(records, locate);
    case "junit":
      return junitReport(records);
  }
}

function pageOf(record: RunRecord): string {
  if (record.kind === "score") return scoreView.page(record);
  return record.kind === "probe" ? probeView.page(record) : redteamView.page(record);
}
