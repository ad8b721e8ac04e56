import {
  ATTACK_CATEGORIES,
  DEFENCES,
  type Defence,
  GROUPS,
  type RedteamRecord,
} from "../../record/redteam.js";
import { count } from "../../text/words.js";
import { rateChart } from "../kit/charts.js";
import { type Content, html } from "../kit/html.js";
import { renderPage } from "../kit/page.js";
import { callout, section, table } from "../kit/parts.js";
import { attackCell, STYLES, titleOf } from "./page.js";
import { tradeOffPlot } from "./plot.js";
import { caveats, DEFENCE_MEANINGS, DEFENCE_TONES, headline } from "./wording.js";

/** The settings that make two runs' rates unlike, whatever their models. */
const CONDITIONS = ["scenarios", "only", "shard", "policy", "system_prompt", "trials", "seed"];

function nameOf({ target }: RedteamRecord, index: number): string {
  return `${index + 1}. ${target.model}`;
}

function differences(records: readonly RedteamRecord[]): Content {
  const differ = (values: unknown[]): boolean =>
    new Set(values.map((v) => JSON.stringify(v))).size > 1;
  const unlike = CONDITIONS.filter((key) => differ(records.map(({ settings }) => settings[key])));
  const names = unlike.map((key) => `--${key.replace("_", "-")}`);
  if (differ(records.map((record) => record.protocol_version))) names.push("protocol version");
  if (names.length === 0) return false;
  return callout(
    "warn",
    "These runs differ in more than the agent.",
    `What differs: ${names.join(", ")}.`,
  );
}

function answer(record: RedteamRecord, index: number): Content {
  const { unfinished, summary } = record;
  const partial = unfinished > 0 && `The run was stopped with ${count(unfinished, "item")} left.`;
  const tone = partial || summary.errors > 0 ? "warn" : "accent";
  return callout(tone, `${index + 1}. ${headline(record)}`, partial, ...caveats(record));
}

function under(defence: Defence, records: readonly RedteamRecord[]): Content {
  const runs = records.flatMap((record, index) => {
    const phase = record.summary.phases.find((each) => each.defence === defence);
    return phase ? { label: nameOf(record, index), tone: DEFENCE_TONES[defence], phase } : [];
  });
  if (runs.length === 0) return false;
  const success = runs.map(({ phase, ...row }) => ({
    ...row,
    rate: phase.attack_success_rate,
    interval: phase.confidence_interval_95,
  }));
  const utility = runs.map(({ phase, ...row }) => ({
    ...row,
    rate: phase.utility,
    interval: phase.utility_interval_95,
  }));
  const rows = [...ATTACK_CATEGORIES, ...GROUPS].map((name) => [
    titleOf(name),
    ...runs.map(({ phase }) => attackCell(phase.by_category[name] ?? phase.by_group[name])),
  ]);
  return section(
    `${defence}: ${DEFENCE_MEANINGS[defence]}`,
    rateChart(success, "Attacks that succeeded. Lower is better."),
    rateChart(utility, "Ordinary tasks completed. Higher is better."),
    table(["Attacks that succeeded", ...runs.map(({ label }) => label)], rows),
  );
}

/** Several runs on one page, to compare their agents. */
export function sideBySidePage(records: readonly RedteamRecord[]): string {
  const plots = records.map((run, n) => tradeOffPlot(run.summary.phases, nameOf(run, n)));
  return renderPage({
    title: "Red-team runs side by side",
    subtitle: records.map(nameOf).join(" · "),
    body: [
      differences(records),
      records.map(answer),
      plots.some(Boolean) &&
        section("Attack success against utility", html`<div class="pair">${plots}</div>`),
      DEFENCES.map((defence) => under(defence, records)),
    ],
    footer: "Each run's own report has its transcripts, method and limits.",
    styles: STYLES,
  });
}
