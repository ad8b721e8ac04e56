import type { RunRecord } from "../record/read.js";
import type { Digest } from "./digest.js";
import { digestOf, interruption } from "./digest-of.js";
import { leftOutNotice, leftOutOf } from "./evidence-room.js";
import { finder, ofRun, type Part } from "./kit/finder.js";
import { type Content, html } from "./kit/html.js";
import { renderPage } from "./kit/page.js";
import { callout, disclosure, section, type Tone, table } from "./kit/parts.js";
import { checkParts, STYLES as PROBE_STYLES, toneOf } from "./probe/page.js";
import { preambleList, type Shared } from "./redteam/episodes.js";
import { episodeParts, STYLES as REDTEAM_STYLES } from "./redteam/page.js";
import { answers, comparisons } from "./redteam/side-by-side.js";
import { STYLES as SCORE_STYLES, scanParts } from "./score/page.js";

/** With more, each run is one line that opens. */
const MOST_SPELT_OUT = 20;

const TONE_ORDER: readonly Tone[] = ["bad", "warn", "accent", "good"];

interface Run extends Digest {
  record: RunRecord;
  /** Its place on the command line, from 1. */
  number: number;
}

/** Several runs on one page: their answers, their figures, and all their results in one list. */
export function togetherPage(records: readonly RunRecord[]): string {
  const runs = records.map((record, index) => ({ ...digestOf(record), record, number: index + 1 }));
  const agents = runs.flatMap(({ record, number }) =>
    record.kind === "redteam" ? { record, number } : [],
  );
  const onlyAgents = agents.length === runs.length;
  const isFew = runs.length <= MOST_SPELT_OUT;
  const nameOf = (run: Run): string => (onlyAgents ? run.subject : run.title);
  const shared: Shared = { preambles: new Map(), leftOut: leftOutOf(records) };
  const parts = runs.flatMap((run) => ofRun(run.number, nameOf(run), partsOf(run.record, shared)));
  return renderPage({
    title: onlyAgents ? "Red-team runs side by side" : `Report on ${runs.length} runs`,
    subtitle: isFew && runs.map((run) => `${run.number}. ${nameOf(run)}`).join(" · "),
    body: [
      isFew ? (onlyAgents ? answers(agents) : speltOut(runs)) : lineEach(runs),
      agents.length > 1 && comparisons(agents),
      finder("Every result", leftOutNotice(shared.leftOut), parts),
      preambleList(shared.preambles),
    ],
    footer: "Each run's own report has all its charts, its method and its limits.",
    styles: PROBE_STYLES + REDTEAM_STYLES + SCORE_STYLES,
  });
}

function partsOf(record: RunRecord, shared: Shared): Part[] {
  if (record.kind === "score") return scanParts(record);
  if (record.kind === "probe") return checkParts(record, shared.leftOut);
  return episodeParts(record, shared);
}

function toneOfRun({ record }: Run): Tone {
  const tone = record.kind === "probe" ? toneOf(record) : "accent";
  return record.unfinished > 0 && tone !== "bad" ? "warn" : tone;
}

function speltOut(runs: readonly Run[]): Content {
  const titleOf = ({ number, title }: Run): string => `${number}. ${title}`;
  return [
    runs.map((run) =>
      callout(toneOfRun(run), titleOf(run), run.headline, ...interruption(run.record)),
    ),
    runs.map((run) => section(titleOf(run), figures(run))),
  ];
}

function lineEach(runs: readonly Run[]): Content {
  const rank = (run: Run): number => TONE_ORDER.indexOf(toneOfRun(run));
  const lines = runs
    .toSorted((a, b) => rank(a) - rank(b))
    .map((run) =>
      disclosure(
        html`<b>${run.number}. ${run.title}</b> ${[run.headline, ...interruption(run.record)].join(" ")}`,
        figures(run),
      ),
    );
  const rest = lines.splice(MOST_SPELT_OUT);
  return section(
    "Each run, with those that crossed a threshold first",
    lines,
    disclosure(`${rest.length} more`, rest),
  );
}

function figures({ caveats, tables }: Run): Content {
  return [
    tables.map(({ headings, rows }) => rows.length > 0 && table(headings, rows)),
    caveats.map((caveat) => html`<p>${caveat}</p>`),
  ];
}
