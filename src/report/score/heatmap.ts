import type { ScannerSummary } from "../../record/score.js";
import { ASI_NAMES } from "../../taxonomy/owasp.js";
import { percentWithInterval } from "../../text/figures.js";
import { type Html, html } from "../kit/html.js";
import { table } from "../kit/parts.js";

export const HEATMAP_STYLES = `
.heat { display: block; width: 6rem; padding: 0.4rem; border-radius: 4px; text-align: center;
  background: color-mix(in srgb, var(--accent) var(--heat), var(--code)); }
.heat.thin { outline: 1px dashed var(--soft); outline-offset: -1px; }
.heat small { display: block; }
`;

/** The deepest shade at which text still reads well, in percent. */
const DEEPEST = 50;

/** Categories down and scanners across, shaded by the share of flaws found. */
export function heatmap(scanners: readonly ScannerSummary[]): Html {
  const rows = Object.entries(ASI_NAMES)
    .filter(([id]) => scanners.some(({ by_category }) => id in by_category))
    .map(([id, name]) => [
      `${id} ${name}`,
      ...scanners.map(({ by_category }) => cell(by_category[id])),
    ]);
  return table(["OWASP Agentic category", ...scanners.map(({ name }) => name)], rows);
}

function cell(figures: ScannerSummary["by_category"][string] | undefined): Html {
  if (figures === undefined || figures.matched.tpr === null)
    return html`<span class="soft">not measured</span>`;
  const { tp, fn, fp, tn, tpr, tpr_interval_95 } = figures.matched;
  const { underpowered } = figures;
  return html`<span class="heat${underpowered && " thin"}" style="--heat: ${Math.round(tpr * DEEPEST)}%" title="${percentWithInterval(tpr, tpr_interval_95)}"><strong>${tp} of ${tp + fn}${underpowered && " *"}</strong><small>${fp} of ${fp + tn} false</small></span>`;
}
