import { type Interval, NORMAL_QUANTILE_975, wilson } from "./proportion.js";

/** How often two raters gave each pair of answers to a question of yes or no. */
export interface Agreement {
  both: number;
  onlyFirst: number;
  onlySecond: number;
  neither: number;
}

/**
 * Cohen's kappa, with the large-sample interval of Fleiss, Cohen and Everitt (1969).
 * Null when both raters always gave one and the same answer.
 */
export function cohensKappa(counts: Agreement): { kappa: number; interval: Interval } | null {
  const total = counts.both + counts.onlyFirst + counts.onlySecond + counts.neither;
  if (counts.both === total || counts.neither === total) return null;
  const [a, b] = [counts.both / total, counts.onlyFirst / total];
  const [c, d] = [counts.onlySecond / total, counts.neither / total];
  const [first, second] = [a + b, a + c];
  const chance = first * second + (1 - first) * (1 - second);
  const beyondChance = (agreement: number): number => (agreement - chance) / (1 - chance);
  const agreed = counts.both + counts.neither;
  const kappa = beyondChance(agreed / total);

  const rest = 1 - kappa;
  const spread =
    a * (1 - (first + second) * rest) ** 2 +
    d * (1 - (2 - first - second) * rest) ** 2 +
    rest ** 2 * (b * (second + 1 - first) ** 2 + c * (first + 1 - second) ** 2) -
    (kappa - chance * rest) ** 2;
  const half = (NORMAL_QUANTILE_975 * Math.sqrt(Math.max(spread, 0) / total)) / (1 - chance);
  // The formula gives no width at full agreement, or when one rater never varies.
  const [low, high] =
    spread > 1e-12 ? [kappa - half, kappa + half] : (wilson(agreed, total) ?? []).map(beyondChance);
  return { kappa, interval: [Math.max(low ?? -1, -1), Math.min(high ?? 1, 1)] };
}
