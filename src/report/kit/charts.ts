import { percent, percentWithInterval } from "../../text/figures.js";
import { type Content, type Html, html } from "./html.js";
import type { Tone } from "./parts.js";

const TICKS = [0, 0.25, 0.5, 0.75, 1];

/** Widths are percentages, so that a chart fits any screen while its text keeps its size. */
function across(share: number): string {
  return `${(share * 100).toFixed(2)}%`;
}

export interface RateRow {
  label: Content;
  rate: number | null;
  interval: readonly [number, number] | null;
  tone?: Tone;
}

/** Each rate as a dot on a scale from 0 to 100%, with a line through it for its interval. */
export function rateChart(rows: readonly RateRow[], caption: Content): Html {
  const labels = TICKS.map(
    (tick) => html`<text x="${across(tick)}" y="12" text-anchor="middle">${percent(tick)}</text>`,
  );
  const axis = html`<span></span><svg width="100%" height="16" aria-hidden="true">${labels}</svg><span></span>`;
  return html`<figure><div class="rates">${rows.map(rateRow)}${axis}</div><figcaption>${caption}</figcaption></figure>`;
}

function rateRow({ label, rate, interval, tone = "accent" }: RateRow): Html {
  const grid = TICKS.map(
    (tick) => html`<line class="grid" x1="${across(tick)}" x2="${across(tick)}" y2="24"/>`,
  );
  const whisker =
    interval &&
    html`<line class="whisker" x1="${across(interval[0])}" x2="${across(interval[1])}" y1="12" y2="12"/>`;
  const dot = rate !== null && html`<circle class="mark" cx="${across(rate)}" cy="12" r="5"/>`;
  return html`<span>${label}</span><svg class="tone-${tone}" width="100%" height="24" aria-hidden="true">${grid}${whisker}${dot}</svg><span>${percentWithInterval(rate, interval)}</span>`;
}

export interface Segment {
  label: string;
  count: number;
  tone: Tone;
}

/** One bar, shared out among counts, with a legend. */
export function shareBar(segments: readonly Segment[], caption?: Content): Html {
  const shown = segments.filter(({ count }) => count > 0);
  const total = shown.reduce((sum, { count }) => sum + count, 0);
  let before = 0;
  const bars = shown.map(({ count, tone }) => {
    const x = across(before / total);
    before += count;
    return html`<rect class="mark tone-${tone}" x="${x}" width="${across(count / total)}" height="22" stroke="var(--card)" stroke-width="2"/>`;
  });
  const legend = shown.map(
    ({ label, count, tone }) => html`<span class="tone-${tone}">${count} ${label}</span>`,
  );
  return html`<figure><svg width="100%" height="22" aria-hidden="true">${bars}</svg><div class="legend">${legend}</div>${caption && html`<figcaption>${caption}</figcaption>`}</figure>`;
}
