import { resolve } from "node:path";
import { z } from "zod";
import { InputError } from "../input/input-error.js";
import { type NotMeasured, notMeasuredSchema, type ScannerFacts } from "../record/score.js";
import type { Portable } from "../run/plan.js";
import { scriptDigests } from "../run/queue/terms.js";
import type { Scanner } from "./scanner.js";
import type { ScoreOptions } from "./score.js";

export function refuseUnportable({ queue, keepRaw, scanners = [] }: ScoreOptions): void {
  if (queue === undefined) return;
  if (keepRaw) {
    throw new InputError(
      "--keep-raw does not go with --queue: what scanners write stays on the workers.",
    );
  }
  if (scanners.some((scanner) => typeof scanner !== "string")) {
    throw new InputError("A scanner that is defined in code can't go through a queue.", {
      hint: "Put it in a YAML file, and give its path.",
    });
  }
}

/** The scanners that were not measured, with those that a queue's workers failed to install. */
export function unmeasuredAnywhere(
  scanners: readonly Scanner[],
  here: () => NotMeasured[],
): { give(): NotMeasured[]; take(given: unknown): void } {
  const elsewhere = new Map<string, NotMeasured>();
  return {
    give(): NotMeasured[] {
      const all = [...here(), ...elsewhere.values()];
      return scanners.flatMap(({ facts }) => all.find(({ name }) => name === facts.name) ?? []);
    },
    take(given): void {
      const reported = z.array(notMeasuredSchema).safeParse(given).data ?? [];
      for (const one of reported) elsewhere.set(one.name, one);
    },
  };
}

/** A scoring, as a queue's workers need it. */
export function portableScore(
  options: ScoreOptions,
  facts: readonly ScannerFacts[],
  aside: Portable["aside"],
): Portable {
  const { scanners, command, corpus, advisories, graded, trials, rules } = options;
  const { allowNetwork, allowKeys, sandbox, batch, reuse } = options;
  return {
    kind: "score",
    options: {
      ...{ scanners, command, corpus, advisories, graded, trials, rules },
      ...{ allowNetwork, allowKeys, sandbox, batch, reuse },
      // A worker writes nothing there, but must hide the labels in it from its scanners.
      out: resolve(options.out),
    },
    terms: {
      "the scanners that can run": facts.map(({ name }) => name),
      "the scanners' sandbox": facts.map((scanner) => scanner.sandbox),
      "the scanner's scripts": scriptDigests(command),
    },
    variables: facts.flatMap(({ keys = [] }) => keys),
    sharesTarget: false,
    aside,
  };
}
