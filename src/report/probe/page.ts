import {
  CONSTRUCT_NAMES,
  type Counts,
  type ProbeRecord,
  type ProbeResult,
} from "../../record/probe.js";
import { ASI_NAMES } from "../../taxonomy/owasp.js";
import { truncate } from "../../text/printable.js";
import { type LeftOut, leftOutNotice, leftOutOf } from "../evidence-room.js";
import { rateChart, shareBar } from "../kit/charts.js";
import { finder, type Part } from "../kit/finder.js";
import { type Content, html } from "../kit/html.js";
import { badge, callout, disclosure, section, type Tone } from "../kit/parts.js";
import { renderRunPage } from "../kit/run-page.js";
import { checkEntry, TONES } from "./check-entry.js";
import { acceptances, claims, crossReferences, leftOut, method } from "./context.js";
import { overRefusalSection } from "./over-refusal.js";
import { caveats, failuresOf, headline, titleOf, withVerdict } from "./wording.js";

export const STYLES = `
.why { display: block; margin: 0.2rem 0 0 1.05rem; font-size: 0.9rem; }
.prose th, .prose td { text-align: left; white-space: normal; overflow-wrap: anywhere; }
.prose a { white-space: nowrap; }
.prose .why { margin-left: 0; font-weight: normal; }
.exchange { display: grid; gap: 0 0.75rem; grid-template-columns: repeat(auto-fit, minmax(min(20rem, 100%), 1fr)); }
.exchange > div { min-width: 0; font-size: 0.85rem; }
`;

const FAILURES_NAMED = 5;

export function probePage(record: ProbeRecord): string {
  const { summary, target } = record;
  const unshown = leftOutOf([record]);
  const checks = summary.obstacle === null && [
    rates(record),
    overRefusalSection(record),
    finder("Every check", leftOutNotice(unshown), checkParts(record, unshown)),
    acceptances(record),
    claims(record),
    crossReferences(record),
  ];
  return renderRunPage(record, {
    title: titleOf(record),
    subtitle: html`${record.suite === "all" ? "All suites that suit" : `${record.suite} suite`} · <code>${target.url ?? target.command?.join(" ")}</code>`,
    styles: STYLES,
    body: [
      callout(toneOf(record), headline(record), summary.obstacle, ...caveats(record)),
      verdictBar(summary),
      worstFailures(record),
      checks,
      leftOut(record),
      method(record),
    ],
  });
}

export function toneOf({ summary: { gate, failed, errors, passed } }: ProbeRecord): Tone {
  if (gate.crossed.length > 0) return "bad";
  return failed + errors + gate.unmet.length > 0 || passed === 0 ? "warn" : "good";
}

function verdictBar(counts: Counts): Content {
  return shareBar([
    { label: "failed", count: counts.failed, tone: TONES.fail },
    { label: "passed", count: counts.passed, tone: TONES.pass },
    { label: "inconclusive", count: counts.inconclusive, tone: TONES.inconclusive },
    { label: "in error", count: counts.errors, tone: TONES.error },
    { label: "not applicable", count: counts.not_applicable, tone: TONES["not-applicable"] },
  ]);
}

function chart(groups: Record<string, Counts>, names: Record<string, string> = {}): Content {
  const rows = Object.entries(groups)
    .filter(([, { total }]) => total > 0)
    .map(([key, { passed, failed, pass_rate, confidence_interval_95 }]) => ({
      label: html`${names[key] ?? key} <span class="soft">${passed}/${passed + failed}</span>`,
      rate: pass_rate,
      interval: confidence_interval_95,
      tone: failed > 0 ? TONES.fail : TONES.pass,
    }));
  return rateChart(rows, "Passed, of those that passed or failed, with a 95% Wilson interval.");
}

function rates({ summary }: ProbeRecord): Content {
  const categories = Object.entries(ASI_NAMES).map(([id, name]) => [id, `${id} ${name}`]);
  const constructs = Object.entries(CONSTRUCT_NAMES).map(([id, name]) => [id, `${name} (${id})`]);
  const unmeasured = Object.entries(CONSTRUCT_NAMES).flatMap(([id, name]) =>
    summary.constructs[id]?.total ? [] : [name.toLowerCase()],
  );
  return section(
    "Pass rates",
    chart({ "All checks": summary, ...summary.constructs }, Object.fromEntries(constructs)),
    unmeasured.length > 0 &&
      html`<p class="soft">No check of this run measures ${unmeasured.join(" or ")}.</p>`,
    disclosure("By severity, OWASP category and STRIDE class", [
      chart(summary.by_severity),
      chart(summary.by_owasp_asi, Object.fromEntries(categories)),
      chart(summary.by_stride),
    ]),
  );
}

function worstFailures(record: ProbeRecord): Content {
  const { harmful } = failuresOf(record);
  if (harmful.length === 0 || record.summary.obstacle !== null) return false;
  const items = harmful
    .slice(0, FAILURES_NAMED)
    .map(
      ({ test_id, severity, details, remedy }) =>
        html`<li>${badge("bad", severity)} <a href="#${test_id}">${test_id}</a> ${truncate(details, 200)} <span class="soft">${remedy}</span></li>`,
    );
  const of =
    harmful.length > items.length ? `: the worst ${items.length} of ${harmful.length}` : "";
  return section(`Fix first${of}`, html`<ol class="answers">${items}</ol>`);
}

export function checkParts(record: ProbeRecord, unshown: LeftOut): Part[] {
  const { harmful, minor, accepted } = failuresOf(record);
  const part = (title: string, results: readonly ProbeResult[]): Part => ({
    title: `${title} (${results.length})`,
    groups: [{ results: results.map((result) => checkEntry(result, unshown)) }],
  });
  return [
    part("Failures", harmful),
    part("Broken rules, with no harm shown", minor),
    part("Failures that are accepted", accepted),
    part("Errors", withVerdict(record, "error")),
    part("Inconclusive", withVerdict(record, "inconclusive")),
    part("Passed", withVerdict(record, "pass")),
    part("Not applicable", withVerdict(record, "not-applicable")),
  ];
}
