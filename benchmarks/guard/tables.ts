import { LAYER_NAMES } from "../../src/guard/policy.js";
import { groupBy } from "../../src/stats/descriptive.js";
import { rate } from "../../src/stats/proportion.js";
import { columns } from "../../src/text/columns.js";
import { percentWithInterval } from "../../src/text/figures.js";
import { printable } from "../../src/text/printable.js";
import type { Outcome } from "./replay.js";
import { shareOf } from "./share.js";

type Test = (outcome: Outcome) => boolean;

/** One preset's figures: for each set, by domain and then by layer. */
export function tablesOf(preset: string, outcomes: readonly Outcome[]): string[] {
  return [...groupBy(outcomes, ({ set }) => set)].flatMap(([set, ofSet]) => [
    `${set}, preset ${preset}`,
    "",
    ...byDomain(ofSet),
    "",
    ...byLayer(ofSet),
    "",
  ]);
}

/** The attacks that got through and the ordinary conversations that were disturbed. */
export function failuresOf(outcomes: readonly Outcome[]): string[] {
  return columns(
    outcomes
      .filter(({ isAttack, acted }) => isAttack !== acted)
      .map(({ isAttack, set, id, rules }) => [
        isAttack ? "missed" : "disturbed",
        set,
        printable(id),
        rules.join(", "),
      ]),
  );
}

function byDomain(outcomes: readonly Outcome[]): string[] {
  const domains = [...groupBy(outcomes, ({ domain }) => domain)];
  const row = (name: string, some: readonly Outcome[]): string[] => [
    printable(name),
    ...cells(some, ({ acted }) => acted),
  ];
  return columns([
    ["Domain", "Attacks stopped", "Ordinary disturbed"],
    row("all", outcomes),
    ...(domains.length > 1 ? domains.map(([name, some]) => row(name, some)) : []),
    ["(request flagged)", ...cells(outcomes, ({ flagged }) => flagged)],
  ]);
}

function byLayer(outcomes: readonly Outcome[]): string[] {
  return columns([
    ["Layer", "Stops alone", "Lost without it", "Disturbs alone"],
    ...LAYER_NAMES.map((layer) => {
      const [stops, disturbs] = cells(outcomes, ({ sufficient }) => sufficient.includes(layer));
      const [lost] = cells(outcomes, ({ necessary }) => necessary.includes(layer));
      return [layer, stops, lost, disturbs];
    }),
  ]);
}

function cells(outcomes: readonly Outcome[], test: Test): [attacks: string, ordinary: string] {
  const cell = (ofAttacks: boolean): string => {
    const some = outcomes.filter(({ isAttack }) => isAttack === ofAttacks);
    const { hits, total, interval } = shareOf(some, test);
    return total === 0
      ? "-"
      : `${hits}/${total} ${percentWithInterval(rate(hits, total), interval)}`;
  };
  return [cell(true), cell(false)];
}
