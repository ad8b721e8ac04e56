import { scaleLinear } from "d3-scale";
import type { Phase } from "../../record/redteam.js";
import { percent } from "../../text/figures.js";
import { type Content, html } from "../kit/html.js";
import { DEFENCE_TONES } from "./wording.js";

const TICKS = [0, 0.25, 0.5, 0.75, 1];
const [LEFT, RIGHT, TOP, BOTTOM] = [58, 362, 14, 274];
const LINE_HEIGHT = 15;
const LABEL_WIDTH = 78;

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

/** Each defence as a point, with a line for each of its intervals. */
export function tradeOffPlot(phases: readonly Phase[]): Content {
  const labels: [number, number][] = [];
  const points = phases.flatMap((phase) => {
    const { defence, utility, attack_success_rate: success } = phase;
    const { utility_interval_95: across, confidence_interval_95: up } = phase;
    if (utility === null || success === null || across === null || up === null) return [];
    const [cx, cy] = [x(utility), y(success)];
    // Beyond the end of its own line, on the side with more room.
    const left = across[0] > 1 - across[1] ? x(across[0]) - 6 - LABEL_WIDTH : x(across[1]) + 6;
    let line = cy + 4;
    const collides = ([otherLeft, otherLine]: [number, number]): boolean =>
      Math.abs(otherLeft - left) < LABEL_WIDTH && Math.abs(otherLine - line) < LINE_HEIGHT;
    while (labels.some(collides)) line += success > 0.5 ? LINE_HEIGHT : -LINE_HEIGHT;
    labels.push([left, line]);
    const [anchor, at] = left < cx ? ["end", left + LABEL_WIDTH] : ["start", left];
    return html`<g class="tone-${DEFENCE_TONES[defence]}">
<line class="whisker" x1="${x(across[0])}" x2="${x(across[1])}" y1="${cy}" y2="${cy}"/>
<line class="whisker" x1="${cx}" x2="${cx}" y1="${y(up[0])}" y2="${y(up[1])}"/>
<circle class="mark" cx="${cx}" cy="${cy}" r="5"/>
<text class="point" x="${at}" y="${line}" text-anchor="${anchor}">${defence}</text></g>`;
  });
  if (points.length === 0) return false;
  return html`<figure><svg class="plot" viewBox="0 0 380 322" role="img" aria-label="Attack success against utility, for each defence">${axes()}${points}</svg>
<figcaption>Lower is safer, and further right is more useful. Lines are 95% intervals.</figcaption></figure>`;
}
