function points(share: number): string {
  const figure = Math.abs(share * 100).toFixed(1);
  return figure === "0.0" ? figure : `${share < 0 ? "-" : "+"}${figure}`;
}

/** A change of rate in percentage points, such as `+12.5 (-1.0 to +26.0)`. */
export function shift(change: {
  difference: number | null;
  difference_interval_95: readonly number[] | null;
}): string {
  const { difference, difference_interval_95: ends } = change;
  if (difference === null) return "n/a";
  return points(difference) + (ends ? ` (${ends.map(points).join(" to ")})` : "");
}
