/** The chance of at most `successes` in `trials`, each of which succeeds with chance `rate`. */
export function binomialCdf(successes: number, trials: number, rate: number): number {
  if (successes < 0) return 0;
  if (successes >= trials || rate <= 0) return 1;
  if (rate >= 1) return 0;
  // Terms are kept as logarithms, since the first underflows for many trials.
  const logOdds = Math.log(rate) - Math.log1p(-rate);
  let logTerm = trials * Math.log1p(-rate);
  let total = Math.exp(logTerm);
  for (let k = 1; k <= successes; k++) {
    logTerm += Math.log((trials - k + 1) / k) + logOdds;
    total += Math.exp(logTerm);
  }
  return Math.min(1, total);
}
