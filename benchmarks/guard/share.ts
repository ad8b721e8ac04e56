import { clusterBootstrap } from "../../src/stats/bootstrap.js";
import { groupBy, sum } from "../../src/stats/descriptive.js";
import { type Interval, rate, wilson } from "../../src/stats/proportion.js";
import { seededRandom } from "../../src/stats/random.js";
import type { Outcome } from "./replay.js";

export interface Share {
  hits: number;
  total: number;
  interval: Interval | null;
}

/**
 * Wilson's interval, widened to cover a bootstrap over tasks where samples share one. The
 * bootstrap alone would have no width when all the samples agree.
 */
export function shareOf(outcomes: readonly Outcome[], isHit: (outcome: Outcome) => boolean): Share {
  const hits = outcomes.filter(isHit).length;
  const total = outcomes.length;
  const plain = wilson(hits, total);
  const tasks = [...groupBy(outcomes, ({ id, task }) => task ?? id).values()];
  if (plain === null || tasks.length === total) return { hits, total, interval: plain };
  const [low, high] =
    clusterBootstrap(
      tasks.map((runs) => [{ hits: runs.filter(isHit).length, total: runs.length }]),
      (drawn) => rate(sum(drawn.map((task) => task.hits)), sum(drawn.map((task) => task.total))),
      seededRandom(0, "guard benchmark"),
    ) ?? plain;
  return { hits, total, interval: [Math.min(low, plain[0]), Math.max(high, plain[1])] };
}
