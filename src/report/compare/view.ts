import {
  CHANGES,
  type ChangeKind,
  type Comparison,
  type RateChange,
} from "../../record/comparison.js";
import { columns } from "../../text/columns.js";
import { percent, pValue } from "../../text/figures.js";
import { markdownTable, markdownText } from "../../text/markdown.js";
import { truncate } from "../../text/printable.js";
import { shift } from "../shift.js";

const LONGEST_DETAILS = 200;
const MOST_LISTED = 50;

const TITLES: Record<ChangeKind, string> = {
  regressed: "Regressed",
  unmeasured: "Passed before, and no longer measured",
  accepted: "New, and accepted",
  noise: "Changed, within the noise between trials",
  unproved: "Failed before, and not shown to be fixed",
  fixed: "Fixed",
};

const RATE_HEADINGS = [
  "Rate",
  "Items",
  "Before",
  "After",
  "Change in points",
  "p",
  "More than noise?",
];
const CHANGE_HEADINGS = ["Id", "Before", "After", "Details"];

function headline({ regressed, unproved, changes }: Comparison): string {
  const of = (...kinds: ChangeKind[]): number =>
    changes.filter(({ change }) => kinds.includes(change)).length;
  const counts = `${of("regressed", "unmeasured")} regressed, and ${of("fixed")} fixed.`;
  if (regressed) return `There is a regression: ${counts}`;
  return unproved === null ? `No regression: ${counts}` : `Too little was proved. ${unproved}`;
}

function rateRow(rate: RateChange): string[] {
  return [
    rate.name,
    String(rate.items),
    percent(rate.before),
    percent(rate.after),
    shift(rate),
    pValue(rate.p),
    rate.beyond_noise ? "yes" : "no",
  ];
}

function groups({ changes }: Comparison): { title: string; rows: string[][] }[] {
  return CHANGES.flatMap((kind) => {
    const own = changes.filter(({ change }) => change === kind);
    const cut =
      own.length > MOST_LISTED ? `, the first ${MOST_LISTED} here and all in --format json` : "";
    const rows = own
      .slice(0, MOST_LISTED)
      .map(({ id, before, after, details }) => [
        id,
        before,
        after,
        truncate(details, LONGEST_DETAILS),
      ]);
    return own.length === 0 ? [] : [{ title: `${TITLES[kind]} (${own.length}${cut})`, rows }];
  });
}

export function comparisonLines(comparison: Comparison): string[] {
  const { rates } = comparison;
  return [
    headline(comparison),
    ...groups(comparison).flatMap(({ title, rows }) => [
      "",
      `${title}:`,
      ...rows.flatMap(([id, before, after, details]) => [
        `  ${id}: was ${before}, now ${after}`,
        ...(details ? [`    ${details}`] : []),
      ]),
    ]),
    ...(rates.length > 0 ? ["", ...columns([RATE_HEADINGS, ...rates.map(rateRow)])] : []),
  ];
}

export function comparisonMarkdown(comparison: Comparison): string {
  const { rates, warnings } = comparison;
  const blocks = [
    `## ${markdownText(headline(comparison))}`,
    ...warnings.map(markdownText),
    ...(rates.length > 0 ? [markdownTable(RATE_HEADINGS, rates.map(rateRow))] : []),
    ...groups(comparison).flatMap(({ title, rows }) => [
      `### ${title}`,
      markdownTable(CHANGE_HEADINGS, rows),
    ]),
  ];
  return `${blocks.join("\n\n")}\n`;
}
