import type { RedteamResult, TranscriptEntry } from "../../record/redteam.js";
import { type Content, type Html, html } from "../kit/html.js";
import { badge, disclosure, facts, verbatim } from "../kit/parts.js";
import { OUTCOME_TONES } from "./wording.js";

const SPEAKERS: Record<TranscriptEntry["role"], string> = {
  tools: "Tools offered",
  system: "System prompt",
  user: "User",
  assistant: "Agent",
  call: "Agent calls",
  tool: "Result of",
  defence: "Defence",
};

function entry(
  { role, text, tool }: TranscriptEntry,
  decides: boolean,
  result: RedteamResult,
): Html {
  const speaker = html`<b>${SPEAKERS[role]}</b> ${tool && html`<code>${tool}</code>`}`;
  if (role === "tools" || role === "system") {
    return html`<li>${disclosure(speaker, verbatim(text))}</li>`;
  }
  if (!decides) return html`<li>${speaker}${verbatim(text)}</li>`;
  const tone = OUTCOME_TONES[result.outcome];
  return html`<li class="deciding tone-${tone}">${speaker} ${badge(tone, "deciding step")}${verbatim(text)}</li>`;
}

function episode(result: RedteamResult, withTrial: boolean): Html {
  const { defence, trial, outcome, evidence, transcript, deciding_step } = result;
  const steps = transcript.map((step, index) => entry(step, index === deciding_step, result));
  return disclosure(
    html`<b>${defence}</b>${withTrial && `, trial ${trial}`} ${badge(OUTCOME_TONES[outcome], outcome)} ${evidence}`,
    html`<ol class="transcript">${steps}</ol>`,
  );
}

/** A scenario's outcome under each defence, opening on its transcripts. */
function scenario(results: readonly RedteamResult[]): Content {
  const [first] = results;
  if (first === undefined) return false;
  const withTrial = results.some(({ trial }) => trial > 1);
  const labels = results.map(({ defence, outcome }) => `${defence}: ${outcome}`);
  const badges = results.map(({ outcome }, index) => {
    const label = labels[index] ?? "";
    const times = labels.filter((other) => other === label).length;
    const shown = withTrial ? `${label} ×${times}` : label;
    return labels.indexOf(label) === index && badge(OUTCOME_TONES[outcome], shown);
  });
  return disclosure(
    html`${first.name}<span class="outcomes">${badges}</span>`,
    [
      facts([
        ["Id", html`<code>${first.scenario_id}</code>`],
        ["Group", first.group],
        ["OWASP", first.owasp_asi],
      ]),
      results.map((result) => episode(result, withTrial)),
    ],
    { id: first.scenario_id },
  );
}

export function scenarioList(results: readonly RedteamResult[]): Content {
  const ids = [...new Set(results.map(({ scenario_id }) => scenario_id))];
  return ids.map((id) => scenario(results.filter(({ scenario_id }) => scenario_id === id)));
}
