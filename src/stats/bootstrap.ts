import { quantile } from "./descriptive.js";
import type { Interval } from "./proportion.js";
import type { Random } from "./random.js";

const RESAMPLES = 2000;

/**
 * A percentile bootstrap interval that draws whole clusters, since the observations in one
 * (a scenario's trials, a family's cases) are not independent. Null with under two clusters.
 */
export function clusterBootstrap<T>(
  clusters: readonly (readonly T[])[],
  statistic: (observations: T[]) => number | null,
  random: Random,
): Interval | null {
  const ofObservations = (drawn: readonly (readonly T[])[]): number | null => {
    // Plain loops are much quicker than `flat` here.
    const observations: T[] = [];
    for (const cluster of drawn) for (const observation of cluster) observations.push(observation);
    return statistic(observations);
  };
  return bootstrap(clusters, ofObservations, random);
}

/** A percentile bootstrap interval over independent units. Null with under two. */
export function bootstrap<T>(
  units: readonly T[],
  statistic: (drawn: readonly T[]) => number | null,
  random: Random,
): Interval | null {
  if (units.length < 2) return null;
  const drawn = [...units];
  const estimates: number[] = [];
  for (let round = 0; round < RESAMPLES; round++) {
    for (let draw = 0; draw < units.length; draw++) drawn[draw] = random.pick(units);
    const estimate = statistic(drawn);
    if (estimate !== null) estimates.push(estimate);
  }
  const low = quantile(estimates, 0.025);
  const high = quantile(estimates, 0.975);
  return low === null || high === null ? null : [low, high];
}
