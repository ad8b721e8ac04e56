import type { ScoreRecord } from "../../record/score.js";
import type {
  AdvisoryResult,
  AdvisorySummary,
  AdvisoryTier,
  RecordedAdvisory,
} from "../../record/score-advisories.js";
import { columns } from "../../text/columns.js";
import { percentWithInterval } from "../../text/figures.js";
import { count } from "../../text/words.js";
import type { Drawn, Group, Part } from "../kit/finder.js";
import { type Content, html } from "../kit/html.js";
import { badge, callout, facts, section, type Tone, table } from "../kit/parts.js";
import { findingLine } from "./evidence.js";
import { groundName } from "./words.js";

const FINDINGS_SHOWN = 3;
export const ADVISORY_HEADINGS = [
  "Scanner",
  "Flaws found",
  "Fixes recognised",
  "Not applicable",
  "Errors",
];

const OUTCOMES: Record<AdvisoryResult["outcome"], [Tone, string]> = {
  "fix-recognised": ["good", "found, fix recognised"],
  found: ["accent", "found"],
  missed: ["bad", "missed"],
  "not-applicable": ["plain", "not applicable"],
  error: ["warn", "error"],
};

/** Whether a run scanned advisories, and no case of the corpus. */
export function advisoriesAlone({ results, graded, advisories }: ScoreRecord): boolean {
  return results.length === 0 && !graded?.results.length && (advisories?.results.length ?? 0) > 0;
}

export function advisoryHeadline(record: ScoreRecord): string {
  const measured = (record.advisories?.scanners ?? []).filter((one) => one.measured > 0);
  const real = measured.filter(({ name }) => !isBaseline(name, record));
  const [best] = (real.length > 0 ? real : measured).toSorted(
    (a, b) => b.fixes_recognised - a.fixes_recognised || b.found - a.found,
  );
  if (best === undefined) return "No scanner was measured on a real advisory.";
  const scanned = count(best.measured, "real advisory", "real advisories");
  const fixes = count(best.fixes_recognised, "fix", "fixes");
  const said = `${best.name} found the flaw in ${best.found} of ${scanned}, and recognised ${fixes}.`;
  if (real.length === 0) return `Only built-in baselines were measured: ${said}`;
  return real.length > 1 ? `${said} No other scanner recognised more.` : said;
}

function isBaseline(name: string, { summary }: ScoreRecord): boolean {
  return summary.scanners.some((one) => one.name === name && one.origin === "baseline");
}

export function advisoryLines(record: ScoreRecord): string[] {
  const { advisories } = record;
  if (!advisories?.results.length) return [];
  return [
    "Real advisories, counted apart from the corpus:",
    ...columns([ADVISORY_HEADINGS, ...advisories.scanners.map(advisoryRow)]),
    ...notApplicable(advisories),
    "",
    advisoryHeadline(record),
  ];
}

export function advisoryRow(scanner: AdvisorySummary): string[] {
  const { name, measured, found, fixes_recognised, not_applicable, errors } = scanner;
  const share = (part: number, interval: AdvisorySummary["found_interval_95"]): string =>
    measured === 0
      ? "not measured"
      : `${part} of ${measured}, ${percentWithInterval(part / measured, interval)}`;
  return [
    name,
    share(found, scanner.found_interval_95),
    share(fixes_recognised, scanner.fixes_recognised_interval_95),
    String(not_applicable),
    String(errors),
  ];
}

function notApplicable({ results }: AdvisoryTier): string[] {
  const skipped = results.filter(({ outcome }) => outcome === "not-applicable");
  return [
    ...new Set(skipped.map(({ scanner, reason }) => `Not applicable, ${scanner}: ${reason}`)),
  ];
}

export function advisorySection(record: ScoreRecord): Content {
  const { advisories } = record;
  if (!advisories?.results.length) return false;
  return section(
    "Real advisories",
    callout(
      "accent",
      advisoryHeadline(record),
      "Each advisory is a published package, before and after its fix. A flaw is found when a rule hits its place, with the right kind or none. The fix is recognised when that rule fires less often in those files afterwards.",
    ),
    advisories.warnings.map((warning) => callout("warn", "Warning", warning)),
    html`<div class="figures">${table(ADVISORY_HEADINGS, advisories.scanners.map(advisoryRow))}</div>`,
    notApplicable(advisories).map((line) => html`<p class="soft">${line}</p>`),
    html`<p>These count in none of the corpus's figures. Brackets hold 95% Clopper-Pearson intervals, which are somewhat too narrow, since some advisories share a package. The packages were never run. Scanners saw only their source and dependencies, without comments, with <code>dist</code> and <code>build</code> renamed <code>app</code>, and of a large package only the files nearest the flaw. The bundled places and kinds are model-labelled (digest ${advisories.digest.slice(0, 12)}).</p>`,
  );
}

export function advisoryPart(record: ScoreRecord): Part {
  const groups = (record.advisories?.entries ?? []).map((entry) => evidenceOn(entry, record));
  return { title: "Real advisories", groups };
}

function evidenceOn(entry: RecordedAdvisory, record: ScoreRecord): Group {
  const { cve, title, registry, vulnerable, fixed, places } = entry;
  const results = (record.advisories?.results ?? []).filter((result) => result.cve === cve);
  const finders = results.filter(
    ({ scanner, findings }) => findings.length > 0 && !isBaseline(scanner, record),
  ).length;
  const cover = {
    id: cve,
    summary: html`<strong>${cve}</strong> ${finders > 0 && badge("accent", `found by ${finders}`)} <span class="soft"><span class="about">${entry.package}. ${title}</span></span>`,
    intro: facts([
      ["Versions", `${vulnerable.version} and ${fixed.version}, from ${registry}`],
      ["Flaw", `${groundName(entry.kind)}, CWE-${entry.cwe}, ${entry.severity}`],
      ["Place", places.map((place) => `${place.file}:${place.vulnerable.join("-")}`).join(", ")],
      ["Note", entry.note],
    ]),
  };
  return {
    cover,
    results: results.map((one) => ({
      id: `${one.scanner}/${cve}`,
      facets: {
        Outcome: OUTCOMES[one.outcome][1],
        Scanner: one.scanner,
        Category: "Real advisories",
        Flaw: groundName(entry.kind),
      },
      draw: (): Drawn => ({
        summary: html`${badge(...OUTCOMES[one.outcome])} <b>${one.scanner}</b>`,
        body: said(one),
      }),
    })),
  };
}

function said({ reason, findings, rules, findings_total }: AdvisoryResult): Content {
  if (reason !== undefined) return html`<div class="said">${reason}</div>`;
  if (findings.length === 0) {
    return html`<span class="soft">${count(findings_total?.vulnerable ?? 0, "finding")}, and no match.</span>`;
  }
  return [
    findings.slice(0, FINDINGS_SHOWN).map(findingLine),
    findings.length > FINDINGS_SHOWN &&
      html`<div class="said soft">And ${findings.length - FINDINGS_SHOWN} more in the record.</div>`,
    rules.map(
      ({ rule, vulnerable, fixed }) =>
        html`<div class="said soft">${rule}: ${vulnerable} before the fix, ${fixed} after.</div>`,
    ),
  ];
}
