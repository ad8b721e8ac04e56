import type { RecordHeader } from "../../record/header.js";
import { duration } from "../../text/figures.js";
import { count } from "../../text/words.js";
import { type Page, renderPage } from "./page.js";
import { callout, facts } from "./parts.js";

/** A run's report: the page, a warning if the run is partial, and where the record came from. */
export function renderRunPage(
  record: RecordHeader & { protocol_version: string },
  page: Omit<Page, "footer">,
): string {
  const partial =
    record.unfinished > 0 &&
    callout(
      "warn",
      `This run was interrupted with ${count(record.unfinished, "item")} left.`,
      "The figures cover only what was finished. Run the same command with --resume to go on.",
    );
  const footer = facts([
    ["Started", record.timestamp],
    ["Took", duration(record.elapsed_s)],
    ["Seed", record.seed],
    ["Protocol version", record.protocol_version],
    ["Assay", `${record.assay_version} (commit ${record.git_commit.slice(0, 12)})`],
  ]);
  return renderPage({ ...page, body: [partial, page.body], footer });
}
