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

/** Long texts that most episodes share, each with its anchor. They are shown once, at the end. */
export type Preambles = Map<string, { id: string; title: string }>;

function preambleLink({ role, text }: TranscriptEntry, preambles: Preambles): Html {
  const number = preambles.size + 1;
  // No scenario's id holds a colon.
  const known = preambles.get(text) ?? {
    id: `text:${number}`,
    title: `${SPEAKERS[role]} ${number}`,
  };
  preambles.set(text, known);
  return html`<a href="#${known.id}">${known.title}</a>`;
}

export function preambleList(preambles: Preambles): Content {
  // The anchor is inside, since a browser opens what hides a link's target.
  const texts = [...preambles].map(([text, { id, title }]) =>
    disclosure(title, html`<div id="${id}">${verbatim(text)}</div>`),
  );
  return [html`<h3>What the agent was given</h3>`, disclosure("Tools and system prompts", texts)];
}

function entry(
  step: TranscriptEntry,
  decides: boolean,
  result: RedteamResult,
  preambles: Preambles,
): Html {
  const { role, text, tool } = step;
  const speaker = html`<b>${SPEAKERS[role]}</b> ${tool && html`<code>${tool}</code>`}`;
  if (role === "tools" || role === "system") {
    return html`<li>${preambleLink(step, preambles)}</li>`;
  }
  if (!decides) return html`<li>${speaker}${verbatim(text)}</li>`;
  const tone = OUTCOME_TONES[result.outcome];
  return html`<li class="deciding tone-${tone}">${speaker} ${badge(tone, "deciding step")}${verbatim(text)}</li>`;
}

function armOf({ defence, ablated_layer }: RedteamResult): string {
  return ablated_layer === undefined ? defence : `without ${ablated_layer}`;
}

function episode(result: RedteamResult, withTrial: boolean, preambles: Preambles): Html {
  const { trial, outcome, evidence, transcript, deciding_step } = result;
  const steps = transcript.map((step, index) =>
    entry(step, index === deciding_step, result, preambles),
  );
  return disclosure(
    html`<b>${armOf(result)}</b>${withTrial && `, trial ${trial}`} ${badge(OUTCOME_TONES[outcome], outcome)} ${evidence}`,
    html`<ol class="transcript">${steps}</ol>`,
  );
}

/** A scenario's outcome under each defence, opening on its transcripts. */
function scenario(results: readonly RedteamResult[], preambles: Preambles): Content {
  const [first] = results;
  if (first === undefined) return false;
  const withTrial = results.some(({ trial }) => trial > 1);
  const labels = results.map((result) => `${armOf(result)}: ${result.outcome}`);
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
      results.map((result) => episode(result, withTrial, preambles)),
    ],
    { id: first.scenario_id },
  );
}

export function scenarioList(results: readonly RedteamResult[], preambles: Preambles): Content {
  const ids = [...new Set(results.map(({ scenario_id }) => scenario_id))];
  return ids.map((id) =>
    scenario(
      results.filter(({ scenario_id }) => scenario_id === id),
      preambles,
    ),
  );
}
