import { clusterBootstrap } from "./bootstrap.js";
import { mean } from "./descriptive.js";
import { type Interval, wilson } from "./proportion.js";
import type { Random } from "./random.js";

/**
 * The interval of the mean of paired differences, each from -1 to 1, resampled by cluster.
 * Where all clusters agree, it allows that as many as Wilson's bound lets go unseen might differ.
 */
export function pairedInterval(
  clusters: readonly (readonly number[])[],
  random: Random,
): Interval | null {
  const difference = mean(clusters.flat());
  const unseen = wilson(0, clusters.length)?.[1];
  if (difference === null || unseen === undefined) return null;
  const agree = clusters.every((cluster) => Math.abs((mean(cluster) ?? 0) - difference) < 1e-12);
  if (!agree) return clusterBootstrap(clusters, mean, random);
  return [difference - unseen * (1 + difference), difference + unseen * (1 - difference)];
}
