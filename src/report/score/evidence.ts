import type {
  Outcome,
  RecordedCase,
  RecordedFinding,
  ScoreRecord,
  ScoreResult,
} from "../../record/score.js";
import { groupBy } from "../../stats/descriptive.js";
import { truncate } from "../../text/printable.js";
import { count } from "../../text/words.js";
import type { Drawn, Group, Part, Result } from "../kit/finder.js";
import { type Content, type Html, html } from "../kit/html.js";
import { badge, type Tone, verbatim } from "../kit/parts.js";
import { categoryName, groundName } from "./words.js";

const FINDINGS_SHOWN = 5;
const LONGEST_GIST = 110;

const OUTCOMES: Record<Outcome, [Tone, string]> = {
  tp: ["good", "found"],
  fn: ["bad", "missed"],
  fp: ["bad", "false alarm"],
  tn: ["good", "passed"],
  error: ["warn", "error"],
};

const ROLES = { vulnerable: "Vulnerable twin", fixed: "Fixed twin", lookalike: "Safe lookalike" };

/** Each family's labelled lines, and what every scanner said of them. */
export function caseParts({ target: { cases }, results }: ScoreRecord): Part[] {
  const byCase = groupBy(results, ({ case_id }) => case_id);
  const family = (members: RecordedCase[]): Group[] =>
    members.slice(0, 1).map(({ family: name, title, role, language }) => ({
      cover: {
        id: `case-${name}`,
        summary: html`<strong>${name}</strong> ${role === "lookalike" && badge("plain", "lookalike")} <span class="soft">${language}. <span class="about">${title}</span></span>`,
      },
      results: members.flatMap((one) => scans(byCase.get(one.id) ?? [], one)),
    }));
  const parts = [...groupBy(cases, ({ asi }) => asi)]
    .sort(([a], [b]) => (a < b ? -1 : 1))
    .map(([asi, own]) => ({
      title: categoryName(asi),
      groups: [...groupBy(own, (one) => one.family).values()].flatMap(family),
    }));
  const described = new Set(cases.map(({ id }) => id));
  const others = results.filter(({ case_id }) => !described.has(case_id)).map(bareScan);
  return [
    ...parts,
    { title: "Cases that the record does not describe", groups: [{ results: others }] },
  ];
}

function bareScan(result: ScoreResult): Result {
  const { scanner, case_id, outcome } = result;
  return {
    id: `${scanner}/${case_id}`,
    facets: { Outcome: OUTCOMES[outcome][1], Scanner: scanner },
    draw: (): Drawn => ({ summary: html`${case_id} ${gist(result)}`, body: said(result) }),
  };
}

function scans(results: readonly ScoreResult[], one: RecordedCase): Result[] {
  const { id, role, cwe, place, asi, kind, language: Language } = one;
  const [Category, Flaw] = [categoryName(asi), groundName(kind)];
  return results.map((result, index) => ({
    id: `${result.scanner}/${id}`,
    facets: {
      Outcome: OUTCOMES[result.outcome][1],
      Scanner: result.scanner,
      Category,
      Flaw,
      Language,
    },
    draw: (): Drawn => ({
      lead:
        index === 0 &&
        html`<h4>${ROLES[role]} <span class="soft">CWE-${cwe} at ${placeOf(place)}</span></h4>${verbatim(place.excerpt)}`,
      summary: gist(result),
      body: said(result),
    }),
  }));
}

function gist({ scanner, outcome, error, findings, findings_total }: ScoreResult): Html {
  return html`${badge(...OUTCOMES[outcome])} <b>${scanner}</b> <span class="soft">${findings_total > 1 && `${count(findings_total, "finding")}: `}${truncate(error ?? findings[0]?.message ?? "", LONGEST_GIST)}</span>`;
}

function said({ error, findings, findings_total }: ScoreResult): Content {
  if (error !== undefined) return html`<div class="said">${error}</div>`;
  if (findings_total === 0) return "It reported nothing.";
  const more = findings_total - FINDINGS_SHOWN;
  return [
    findings.slice(0, FINDINGS_SHOWN).map(findingLine),
    more > 0 &&
      html`<span class="soft">And ${more} more, of which the record keeps ${Math.max(0, findings.length - FINDINGS_SHOWN)}.</span>`,
  ];
}

export function findingLine(finding: RecordedFinding): Html {
  const { matches, message, rule, cwes } = finding;
  const tags = [rule, ...cwes.map((cwe) => `CWE-${cwe}`)].filter(Boolean).join(", ");
  return html`<div class="said">${matches && badge("accent", "matches")} <code>${placeOf(finding)}</code> ${message} <span class="soft">${tags}</span></div>`;
}

function placeOf(place: Pick<RecordedFinding, "file" | "line" | "end_line" | "tool">): string {
  const { file, line, end_line, tool } = place;
  const lines = line && (end_line && end_line > line ? `:${line}-${end_line}` : `:${line}`);
  return [file && file + (lines || ""), tool && `tool ${tool}`].filter(Boolean).join(", ");
}
