import { binomialCdf } from "./binomial.js";

/** A 95% interval: `[low, high]`. */
export type Interval = [low: number, high: number];

const TAIL = 0.025;
export const NORMAL_QUANTILE_975 = 1.959963984540054;

/** `successes` over `trials`, or null with no trials. */
export function rate(successes: number, trials: number): number | null {
  return trials === 0 ? null : successes / trials;
}

/** The Wilson score interval, or null with no trials. 8 of 10 gives [0.490, 0.943]. */
export function wilson(successes: number, trials: number): Interval | null {
  if (trials === 0) return null;
  const zSquared = NORMAL_QUANTILE_975 ** 2;
  const centre = (successes + zSquared / 2) / (trials + zSquared);
  const spread = Math.sqrt((successes * (trials - successes)) / trials + zSquared / 4);
  const half = (NORMAL_QUANTILE_975 * spread) / (trials + zSquared);
  return [successes === 0 ? 0 : centre - half, successes === trials ? 1 : centre + half];
}

/** The exact Clopper-Pearson interval, or null with no trials. */
export function clopperPearson(successes: number, trials: number): Interval | null {
  if (trials === 0) return null;
  return [1 - upperBound(trials - successes, trials), upperBound(successes, trials)];
}

/** The rate at which so few successes would be seen only `TAIL` of the time, by bisection. */
function upperBound(successes: number, trials: number): number {
  if (successes === trials) return 1;
  let [low, high] = [0, 1];
  while (high - low > 1e-14) {
    const middle = (low + high) / 2;
    if (binomialCdf(successes, trials, middle) > TAIL) low = middle;
    else high = middle;
  }
  return (low + high) / 2;
}
