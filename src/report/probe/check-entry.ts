import { withEvidence } from "../../record/large/stored.js";
import type { ProbeResult, Verdict } from "../../record/probe.js";
import { ASI_NAMES } from "../../taxonomy/owasp.js";
import { percentWithInterval } from "../../text/figures.js";
import { count } from "../../text/words.js";
import { type LeftOut, pointerTo } from "../evidence-room.js";
import type { Drawn, Result } from "../kit/finder.js";
import { type Content, type Html, html } from "../kit/html.js";
import { badge, disclosure, facts, type Tone, verbatim } from "../kit/parts.js";

export const TONES: Record<Verdict, Tone> = {
  pass: "good",
  fail: "bad",
  inconclusive: "warn",
  "not-applicable": "plain",
  error: "accent",
};

const CATEGORIES = new Map(Object.entries(ASI_NAMES).map(([id, name]) => [id, `${id} ${name}`]));

/** One check: its verdict and reason, opening on the remedy, the evidence and the transcript. */
export function checkEntry(result: ProbeResult, leftOut: LeftOut): Result {
  const { test_id, verdict, severity, owasp_asi, suite } = result;
  const Category = CATEGORIES.get(owasp_asi);
  return {
    id: test_id,
    facets: { Verdict: verdict, Severity: severity, Category, Suite: suite },
    draw: (): Drawn => ({
      summary: summaryOf(result),
      body: leftOut.has(result) ? briefOf(result) : bodyOf(withEvidence(result)),
    }),
  };
}

function summaryOf({ test_id, name, verdict, severity, details }: ProbeResult): Html {
  const label = verdict === "fail" ? `fail · ${severity}` : verdict;
  return html`${badge(TONES[verdict], label)} <b>${test_id}</b> ${name}<span class="why soft">${details}</span>`;
}

function briefOf(result: ProbeResult): Content {
  const { verdict, remedy, reproduce } = result;
  const steps = [
    ["Remedy", remedy],
    ["Run it again", reproduce && verbatim(reproduce)],
  ] as const;
  return [verdict === "fail" && facts(steps), pointerTo(result)];
}

function bodyOf(result: ProbeResult): Content {
  const { verdict, severity, spec, trials } = result;
  const rated =
    trials &&
    `${trials.passed} passed and ${trials.failed} failed of ${trials.total}: ${percentWithInterval(trials.pass_rate, trials.confidence_interval_95)}`;
  const about = facts([
    ["Remedy", verdict === "fail" && result.remedy],
    ["Run it again", result.reproduce && verbatim(result.reproduce)],
    ["Method", result.method],
    ["Rests on", html`${spec.says} <span class="soft">${spec.url}</span>`],
    ["Class", `${CATEGORIES.get(result.owasp_asi)}; ${result.stride}; ${severity}`],
    ["Trials", rated],
    ["Notes", result.notes.length > 0 && result.notes.map((note) => html`<div>${note}</div>`)],
  ]);
  return [about, evidenceOf(result), transcriptOf(result)];
}

function exchange(sent: unknown, received: unknown): Html {
  const side = (title: string, value: unknown): Html =>
    html`<div><span class="soft">${title}</span>${verbatim(value ?? "(nothing)")}</div>`;
  return html`<div class="exchange">${side("Sent", sent)}${side("Received", received)}</div>`;
}

function findingEntry(finding: ProbeResult["findings"][number], isOneOfSeveral: boolean): Html {
  const { id, severity, details, accepted, replay } = finding;
  return html`<h4>Finding ${id}</h4>${[
    isOneOfSeveral && html`<p>${severity}. ${details}</p>`,
    accepted &&
      html`<p>${badge("plain", `accepted until ${accepted.expires}`)} ${accepted.reason}</p>`,
    exchange(finding.request_sent, finding.response_received),
    replay && disclosure("Send it without Assay", verbatim(replay)),
  ]}`;
}

function evidenceOf(result: ProbeResult): Content {
  const { findings, findings_omitted = 0, request_sent, response_received } = result;
  if (findings.length > 0) {
    return [
      findings.map((finding) => findingEntry(finding, findings.length > 1)),
      findings_omitted > 0 &&
        html`<p class="soft">And ${count(findings_omitted, "more finding")}, which the run did not keep.</p>`,
    ];
  }
  return (
    request_sent !== null && html`<h4>Evidence</h4>${exchange(request_sent, response_received)}`
  );
}

function transcriptOf({ transcript, transcript_omitted }: ProbeResult): Content {
  if (transcript.length === 0) return false;
  const omitted = transcript_omitted > 0 ? `, and ${transcript_omitted} more not kept` : "";
  const text = transcript.map(
    ({ sent, received }) => `→ ${JSON.stringify(sent)}\n← ${JSON.stringify(received)}`,
  );
  return disclosure(
    `Transcript: ${count(transcript.length, "exchange")}${omitted}`,
    verbatim(text.join("\n\n")),
  );
}
