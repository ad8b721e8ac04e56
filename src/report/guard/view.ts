import type { AuditSummary, Outcome, RuleSummary } from "../../record/audit.js";
import { columns } from "../../text/columns.js";
import { count } from "../../text/words.js";
import { shareBar } from "../kit/charts.js";
import { type Html, html } from "../kit/html.js";
import { renderPage } from "../kit/page.js";
import { badge, callout, disclosure, section, type Tone, table } from "../kit/parts.js";
import type { View } from "../view.js";

const OUTCOMES: [Outcome, label: string, Tone][] = [
  ["passed", "passed unchanged", "good"],
  ["edited", "had text changed", "warn"],
  ["blocked", "had a call blocked", "bad"],
  ["forwarded", "forwarded unjudged", "accent"],
  ["refused", "refused", "plain"],
  ["upstream-error", "got the upstream's error", "plain"],
  ["failed", "failed", "plain"],
  ["abandoned", "abandoned by the client", "plain"],
];

function headline({ requests, outcomes: { blocked = 0, edited = 0 } }: AuditSummary): string {
  return `Of ${count(requests, "request")}, the guard blocked a tool call in ${blocked} and changed text in ${edited}.`;
}

function ruleDetails({ rule, layer, requests, examples }: RuleSummary): Html {
  const rows = examples.map(({ line, reason, allow_with: allowed }) => [
    line,
    reason,
    allowed && html`<code>${allowed.key}: ${JSON.stringify(allowed.value)}</code>`,
  ]);
  return disclosure(
    html`${badge("plain", layer)} <code>${rule}</code> in ${count(requests, "request")}`,
    table(["Log line", "Reason", "The policy line that would allow it"], rows),
    { id: rule },
  );
}

function page(summary: AuditSummary): string {
  const segments = OUTCOMES.map(([outcome, label, tone]) => ({
    label,
    tone,
    count: summary.outcomes[outcome] ?? 0,
  }));
  return renderPage({
    title: "What the guard did",
    subtitle: "From its audit log, which holds no conversation and no secret.",
    body: [
      callout(
        "accent",
        headline(summary),
        "A log shows what was stopped, and can't show what was missed. The redteam report does.",
      ),
      section("Requests", shareBar(segments, "Each request to the model, by what became of it.")),
      section(
        "Rules that fired",
        summary.rules.length === 0 ? html`<p>None.</p>` : summary.rules.map(ruleDetails),
      ),
    ],
  });
}

export const auditView: View<AuditSummary> = {
  headline,
  lines: (summary): string[] => [
    headline(summary),
    ...columns(summary.rules.map(({ rule, requests }) => ["", rule, count(requests, "request")])),
  ],
  page,
};
