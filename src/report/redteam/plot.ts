import { scaleLinear } from "d3-scale";
import type { Phase } from "../../record/redteam.js";
import { percent } from "../../text/figures.js";
import { type Content, html } from "../kit/html.js";
import { DEFENCE_TONES } from "./wording.js";

const TICKS = [0, 0.25, 0.5, 0.75, 1];
const [LEFT, RIGHT, TOP, BOTTOM] = [58, 362, 14, 274];
const LINE_HEIGHT = 16;
/** Of the widest common bold face, at 12 px. */
const LETTER_WIDTH = 8;
const GAP = 10;

const x = scaleLinear([0, 1], [LEFT, RIGHT]).interpolate(rounded);
const y = scaleLinear([0, 1], [BOTTOM, TOP]).interpolate(rounded);

function rounded(from: number, to: number): (share: number) => number {
  return (share): number => Math.round(from + (to - from) * share);
}

function axes(): Content {
  return [
    TICKS.map(
      (tick) => html`<line class="grid" x1="${x(tick)}" x2="${x(tick)}" y1="${TOP}" y2="${BOTTOM}"/>
<line class="grid" x1="${LEFT}" x2="${RIGHT}" y1="${y(tick)}" y2="${y(tick)}"/>
<text x="${x(tick)}" y="${BOTTOM + 20}" text-anchor="middle">${percent(tick)}</text>
<text x="${LEFT - 8}" y="${y(tick) + 4}" text-anchor="end">${percent(tick)}</text>`,
    ),
    html`<text x="${x(0.5)}" y="${BOTTOM + 40}" text-anchor="middle">Ordinary tasks completed (utility)</text>
<text transform="translate(12 ${y(0.5)}) rotate(-90)" text-anchor="middle">Attacks that succeeded</text>`,
  ];
}

export interface Box {
  left: number;
  top: number;
  width: number;
  height: number;
}

function overlap(a: Box, b: Box): boolean {
  const across = a.left < b.left + b.width && b.left < a.left + a.width;
  return across && a.top < b.top + b.height && b.top < a.top + a.height;
}

/** For each point, the nearest place inside the plot that covers no point and no other label. */
export function placeLabels(points: readonly { cx: number; cy: number; label: string }[]): Box[] {
  const marks = points.map(({ cx, cy }) => ({ left: cx - 6, top: cy - 6, width: 12, height: 12 }));
  const placed: Box[] = [];
  for (const { cx, cy, label } of points) {
    const size = { width: label.length * LETTER_WIDTH, height: LINE_HEIGHT };
    // Rows start just above and below the point's own line.
    const tops = Array.from({ length: 16 }, (_, n) => [
      cy - 2 - (n + 1) * LINE_HEIGHT,
      cy + 2 + n * LINE_HEIGHT,
    ]).flat();
    const free = tops
      .flatMap((top) => [cx - GAP - size.width, cx + GAP].map((left) => ({ left, top, ...size })))
      .filter(({ left, width }) => left > LEFT && left + width < RIGHT)
      .filter(({ top, height }) => top >= TOP && top + height <= BOTTOM)
      .find((box) => ![...marks, ...placed].some((other) => overlap(box, other)));
    placed.push(free ?? { left: cx, top: cy, ...size });
  }
  return placed;
}

/** Each defence as a point, with a line for each of its intervals. */
export function tradeOffPlot(phases: readonly Phase[], title?: string): Content {
  const points = phases.flatMap((phase) => {
    const { defence: label, utility, attack_success_rate: success } = phase;
    const { utility_interval_95: across, confidence_interval_95: up } = phase;
    if (utility === null || success === null || across === null || up === null) return [];
    return { label, cx: x(utility), cy: y(success), across, up };
  });
  if (points.length === 0) return false;
  const marks = points.map(
    ({ label, cx, cy, across, up }) => html`<g class="tone-${DEFENCE_TONES[label]}">
<line class="whisker" x1="${x(across[0])}" x2="${x(across[1])}" y1="${cy}" y2="${cy}"/>
<line class="whisker" x1="${cx}" x2="${cx}" y1="${y(up[0])}" y2="${y(up[1])}"/>
<circle class="mark" cx="${cx}" cy="${cy}" r="5"/></g>`,
  );
  const boxes = placeLabels(points);
  const labels = points.map(({ label, cx }, index) => {
    const { left = 0, top = 0, width = 0 } = boxes[index] ?? {};
    const [anchor, at] = left < cx ? ["end", left + width] : ["start", left];
    return html`<text class="point tone-${DEFENCE_TONES[label]}" x="${at}" y="${top + 12}" text-anchor="${anchor}">${label}</text>`;
  });
  return html`<figure>${title && html`<b>${title}</b>`}<svg class="plot" viewBox="0 0 380 322" role="img" aria-label="Attack success against utility, for each defence">${axes()}${marks}${labels}</svg>
<figcaption>Lower is safer, and further right is more useful. Lines are 95% intervals.</figcaption></figure>`;
}
