import type { Phase, RedteamRecord } from "../../record/redteam.js";
import { columns } from "../../text/columns.js";
import { percentWithInterval } from "../../text/figures.js";
import type { View } from "../view.js";
import { ablationLines } from "./ablation.js";
import { redteamPage } from "./page.js";
import { caveats, controlAdvice, headline } from "./wording.js";

const HEADINGS = ["Defence", "Succeeded", "Attack success", "Completed", "Utility", "Errors"];

function row(phase: Phase): string[] {
  return [
    phase.defence,
    `${phase.succeeded} of ${phase.attacks}`,
    percentWithInterval(phase.attack_success_rate, phase.confidence_interval_95),
    `${phase.completed} of ${phase.tasks}`,
    percentWithInterval(phase.utility, phase.utility_interval_95),
    String(phase.errors),
  ];
}

function lines(record: RedteamRecord): string[] {
  const { phases, ablation, control_failure: failure } = record.summary;
  if (failure?.kind === "no-tool-calls") {
    return [headline(record), failure.message, controlAdvice(record)].flatMap((line) => line ?? []);
  }
  if (failure) return [headline(record)];
  return [
    ...columns([HEADINGS, ...phases.map(row)]),
    "",
    ...ablationLines(ablation),
    headline(record),
    ...caveats(record),
  ];
}

export const redteamView: View<RedteamRecord> = { headline, lines, page: redteamPage };
