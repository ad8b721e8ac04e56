import type { RunRecord } from "../../record/read.js";
import { markdownCode, markdownTable, markdownText } from "../../text/markdown.js";
import { truncate } from "../../text/printable.js";
import type { Item } from "../digest.js";
import { digestOf, interruption } from "../digest-of.js";

/** GitHub drops a job summary of over 1 MiB, and the step may add to this one. */
const MOST_BYTES = 900_000;
const MOST_LISTED = 50;
const LONGEST_TEXT = 600;
const LONGEST_COMMAND = 4000;
const CUT = "*The rest is left out, to fit a job summary. The HTML and CSV reports have it.*";

const text = (said: string): string => markdownText(truncate(said, LONGEST_TEXT));

export function markdownReport(records: readonly RunRecord[]): string {
  const several = records.length > 1;
  const answers = records.map((record, index) => {
    const { title, headline } = digestOf(record);
    return `${index + 1}. **${text(title)}**: ${text(headline)}`;
  });
  const listed = within(MOST_BYTES / 2, answers).join("\n");
  const opening = several ? [`# Assay: ${records.length} runs`, listed] : [];
  const detailed = records.slice(0, MOST_LISTED);
  const share = (MOST_BYTES - Buffer.byteLength(opening.join())) / detailed.length;
  const runs = detailed.flatMap((record, index) =>
    within(share, blocksOf(record, several ? `${index + 1}. ` : "")),
  );
  return `${[...opening, ...runs, ...(detailed.length < records.length ? [CUT] : [])].join("\n\n")}\n`;
}

function within(bytes: number, blocks: readonly string[]): string[] {
  let left = bytes - CUT.length;
  const kept = blocks.filter((block) => {
    left -= Buffer.byteLength(block) + 2;
    return left > 0;
  });
  return kept.length < blocks.length ? [...kept, CUT] : kept;
}

function blocksOf(record: RunRecord, number: string): string[] {
  const { title, headline, caveats, tables, lists } = digestOf(record);
  const { assay_version, protocol_version, seed, timestamp } = record;
  return [
    `## ${text(number + title)}`,
    `**${text([...interruption(record), headline].join(" "))}**`,
    ...tables.flatMap(({ headings, rows }) =>
      rows.length > 0 ? markdownTable(headings, rows) : [],
    ),
    ...caveats.map((caveat) => markdownText(truncate(caveat, 2 * LONGEST_TEXT))),
    ...lists().flatMap(({ title: heading, items }) => list(heading, items)),
    text(
      `Brackets hold 95% intervals. Assay ${assay_version}, protocol version ${protocol_version}, seed ${seed}, ${timestamp}.`,
    ),
  ];
}

function list(title: string, items: readonly Item[]): string[] {
  if (items.length === 0) return [];
  const cut = items.length > MOST_LISTED ? `, the first ${MOST_LISTED} here` : "";
  return [`### ${text(title)} (${items.length}${cut})`, ...items.slice(0, MOST_LISTED).map(entry)];
}

function entry({ title, details, remedy, command }: Item): string {
  return [
    `**${text(title)}**\\\n${text(details) || "No details."}`,
    remedy && `Remedy: ${text(remedy)}`,
    // A command that is cut short might still run, and do something else.
    command && command.length <= LONGEST_COMMAND && markdownCode(command, "sh"),
  ]
    .filter(Boolean)
    .join("\n\n");
}
