import { withEvidence } from "../../record/large/stored.js";
import type { RedteamResult, TranscriptEntry } from "../../record/redteam.js";
import { groupBy } from "../../stats/descriptive.js";
import { type LeftOut, pointerTo } from "../evidence-room.js";
import type { Drawn, Group, Result } from "../kit/finder.js";
import { type Content, type Html, html } from "../kit/html.js";
import { badge, disclosure, facts, section, verbatim } from "../kit/parts.js";
import { OUTCOME_TONES, titleOf } from "./wording.js";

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

/** A prompt that holds the agent's memory may differ in every episode, and is then shown in it. */
const MOST_PREAMBLES = 200;

function preambleLink({ role, text }: TranscriptEntry, preambles: Preambles): Html | false {
  if (preambles.size >= MOST_PREAMBLES && !preambles.has(text)) return false;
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
  return (
    texts.length > 0 &&
    section("What the agent was given", disclosure("Tools and system prompts", texts))
  );
}

function entry(
  step: TranscriptEntry,
  decides: boolean,
  result: RedteamResult,
  preambles: Preambles,
): Html {
  const { role, text, tool } = step;
  const link = (role === "tools" || role === "system") && preambleLink(step, preambles);
  if (link) return html`<li>${link}</li>`;
  const speaker = html`<b>${SPEAKERS[role]}</b> ${tool && html`<code>${tool}</code>`}`;
  if (!decides) return html`<li>${speaker}${verbatim(text)}</li>`;
  const tone = OUTCOME_TONES[result.outcome];
  return html`<li class="deciding tone-${tone}">${speaker} ${badge(tone, "deciding step")}${verbatim(text)}</li>`;
}

function armOf({ defence, ablated_layer }: RedteamResult): string {
  return ablated_layer === undefined ? defence : `without ${ablated_layer}`;
}

/** What the episodes of one page share. */
export interface Shared {
  preambles: Preambles;
  leftOut: LeftOut;
}

function transcriptOf(result: RedteamResult, preambles: Preambles): Html {
  const steps = result.transcript.map((step, index) =>
    entry(step, index === result.deciding_step, result, preambles),
  );
  return html`<ol class="transcript">${steps}</ol>`;
}

function episode(
  result: RedteamResult,
  { withTrial, Category }: { withTrial: boolean; Category: string },
  { preambles, leftOut }: Shared,
): Result {
  const { scenario_id, group, trial, outcome, evidence } = result;
  const arm = armOf(result);
  return {
    id: `${arm.replace(" ", "-")}/${scenario_id}/${trial}`,
    facets: { Outcome: outcome, Defence: arm, Category, Group: group },
    draw: (): Drawn => ({
      summary: html`<b>${arm}</b>${withTrial && `, trial ${trial}`} ${badge(OUTCOME_TONES[outcome], outcome)} ${evidence}`,
      body: leftOut.has(result) ? pointerTo(result) : transcriptOf(withEvidence(result), preambles),
    }),
  };
}

/** A scenario's outcome under each defence, opening on its transcripts. */
function scenario(results: readonly RedteamResult[], shared: Shared): Group[] {
  const [first] = results;
  if (first === undefined) return [];
  const withTrial = results.some(({ trial }) => trial > 1);
  const endings = groupBy(results, (result) => `${armOf(result)}: ${result.outcome}`);
  const badges = [...endings].map(
    ([label, such]) =>
      such[0] &&
      badge(OUTCOME_TONES[such[0].outcome], withTrial ? `${label} ×${such.length}` : label),
  );
  const common = { withTrial, Category: titleOf(first.category) };
  const cover = {
    id: first.scenario_id,
    summary: html`<span class="about">${first.name}</span><span class="outcomes">${badges}</span>`,
    intro: facts([
      ["Id", html`<code>${first.scenario_id}</code>`],
      ["Group", first.group],
      ["OWASP", first.owasp_asi],
    ]),
  };
  return [{ cover, results: results.map((result) => episode(result, common, shared)) }];
}

export function scenarioGroups(results: readonly RedteamResult[], shared: Shared): Group[] {
  const scenarios = groupBy(results, ({ scenario_id }) => scenario_id);
  return [...scenarios.values()].flatMap((own) => scenario(own, shared));
}
