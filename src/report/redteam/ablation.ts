import type { Ablation, Change, RedteamRecord, RedteamResult } from "../../record/redteam.js";
import { columns } from "../../text/columns.js";
import { percent } from "../../text/figures.js";
import { type Content, html } from "../kit/html.js";
import { section, table } from "../kit/parts.js";
import { shift } from "../shift.js";

function meaning({ defence }: Ablation): string {
  return `Each layer off in turn under ${defence}: the change in percentage points, with its 95% interval.`;
}

export function ablationLines(ablation: Ablation | undefined): string[] {
  if (ablation === undefined) return [];
  const rows = ablation.layers.map(({ layer, attack_success, utility, blocked, errors }) => [
    layer,
    shift(attack_success),
    shift(utility),
    `${blocked}`,
    `${errors}`,
  ]);
  const headings = ["Layer off", "Attack success", "Utility", "Blocked when on", "Errors"];
  return [meaning(ablation), ...columns([headings, ...rows]), ""];
}

/** The ablated episodes that ended otherwise than with the whole guard. */
export function changedEpisodes({
  results,
  ablation_results = [],
}: RedteamRecord): RedteamResult[] {
  if (ablation_results.length === 0) return [];
  const key = (r: RedteamResult): string => `${r.defence}/${r.scenario_id}/${r.trial}`;
  const whole = new Map(results.map((result) => [key(result), result.outcome]));
  return ablation_results.filter((result) => whole.get(key(result)) !== result.outcome);
}

function changeCell(change: Change): Content {
  const { pairs, with_layer, without_layer } = change;
  const detail = html`<small>${percent(with_layer)} on, ${percent(without_layer)} off, of ${pairs}</small>`;
  return [shift(change), pairs > 0 && detail];
}

export function ablationSection(record: RedteamRecord): Content {
  const { ablation } = record.summary;
  if (ablation === undefined) return false;
  const changed = changedEpisodes(record);
  const rows = ablation.layers.map(({ layer, attack_success, utility, blocked, errors }) => {
    const ids = changed.filter((r) => r.ablated_layer === layer).map((r) => r.scenario_id);
    const links = [...new Set(ids)].map((id) => html`<a href="#${id}">${id}</a> `);
    const cells = [changeCell(attack_success), changeCell(utility), blocked, errors];
    return [layer, ...cells, html`<span class="links">${links.length > 0 ? links : "none"}</span>`];
  });
  const headings = ["Attack success", "Utility", "Blocked when on", "Errors", "Ended otherwise"];
  return section(
    "What each of the guard's layers adds",
    html`<p>${meaning(ablation)} Layers overlap, so one may block attacks that another would also have stopped. Of these episodes the page lists those that ended otherwise, and the record holds them all.
${record.target.scripted && "The scripted agent ignores warnings, so the input layer shows its worth only under the strict preset."}</p>`,
    table(["Layer off", ...headings], rows),
  );
}
