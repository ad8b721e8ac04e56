/** The wait that a `Retry-After` header asks for: a number of seconds, or a date. */
export function retryAfterMs(header: string = ""): number | undefined {
  if (/^\d+(?:\.\d+)?$/.test(header)) return Number(header) * 1000;
  // `Date.parse` makes a date of almost anything, and each of HTTP's forms begins with a weekday.
  const wait = /^[A-Z][a-z]+,? /.test(header) ? Date.parse(header) - Date.now() : Number.NaN;
  return Number.isNaN(wait) ? undefined : Math.max(wait, 0);
}
