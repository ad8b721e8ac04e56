import type { AuditSummary, Outcome, RuleSummary } from "../../record/audit.js";
import { columns } from "../../text/columns.js";
import { count } from "../../text/words.js";
import { type Segment, shareBar } from "../kit/charts.js";
import { type Html, html } from "../kit/html.js";
import { renderPage } from "../kit/page.js";
import { badge, callout, disclosure, facts, section, type Tone, table } from "../kit/parts.js";
import type { View } from "../view.js";
import { allowance, blockFacts, chainVerdict, headline, tornNote } from "./wording.js";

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

function ruleDetails({ rule, layer, requests, examples }: RuleSummary): Html {
  const rows = examples.map((example) => [
    example.line,
    example.reason,
    example.allow_with && html`<code>${allowance(example)}</code>`,
  ]);
  return disclosure(
    html`${badge("plain", layer)} <code>${rule}</code> in ${count(requests, "request")}`,
    table(["Log line", "Reason", "The policy line that would allow it"], rows),
    { id: rule },
  );
}

function segmentsOf({ outcomes }: AuditSummary): Segment[] {
  return OUTCOMES.map(([outcome, label, tone]) => ({ label, tone, count: outcomes[outcome] ?? 0 }));
}

function page(summary: AuditSummary): string {
  const { chain, found, from, to, rules } = summary;
  const errors = Object.entries(summary.errors);
  return renderPage({
    title: "What the guard did",
    subtitle: "From its audit log, which holds no conversation and no secret.",
    body: [
      !chain.intact && callout("bad", chainVerdict(chain), "The figures below can't be relied on."),
      callout(
        "accent",
        headline(summary),
        "A log shows what was stopped, and can't show what was missed. The redteam report does.",
      ),
      found && section(`Block ${found.blocks[0]?.id}`, facts(blockFacts(found))),
      section("Requests", shareBar(segmentsOf(summary), "Each request, by what became of it.")),
      section("Rules that fired", rules.length === 0 ? html`<p>None.</p>` : rules.map(ruleDetails)),
      errors.length > 0 && section("The guard's own errors", table(["Code", "Requests"], errors)),
      section(
        "The log",
        html`<p>${chainVerdict(chain)} ${tornNote(chain)}</p>`,
        facts([
          ["First entry", from],
          ["Last entry", to],
          ["Last hash", chain.last_hash && html`<code>${chain.last_hash}</code>`],
        ]),
        html`<p class="soft">The chain has no key. To notice a log that was cut off or written anew, keep its last hash elsewhere and give it to <code>--expect</code>.</p>`,
      ),
    ],
  });
}

function lines(summary: AuditSummary): string[] {
  const { chain, found, from, to, rules, errors } = summary;
  const ending = ["", chainVerdict(chain), tornNote(chain) ?? []].flat();
  if (found) return [`Block ${found.blocks[0]?.id}`, ...indented(blockFacts(found)), ...ending];
  const part = (title: string, rows: string[][]): string[] =>
    rows.length === 0 ? [] : ["", title, ...indented(rows)];
  const outcomes = segmentsOf(summary).filter(({ count }) => count > 0);
  return [
    headline(summary),
    ...part(
      `From ${from} to ${to}`,
      outcomes.map(({ count, label }) => [String(count), label]),
    ),
    ...part(
      "Rules, with the first reason",
      rules.map(({ rule, requests, examples }) => [
        String(requests),
        rule,
        examples[0]?.reason ?? "",
      ]),
    ),
    ...part(
      "Errors",
      Object.entries(errors).map(([code, times]) => [String(times), code]),
    ),
    ...ending,
    ...(chain.last_hash === null ? [] : [`Last hash: ${chain.last_hash}`]),
  ];
}

function indented(rows: readonly string[][]): string[] {
  return columns(rows.map((row) => ["", ...row]));
}

export const auditView: View<AuditSummary> = { headline, lines, page };
