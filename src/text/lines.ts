/** How many line feeds a text has. Unlike `split`, it takes no memory. */
export function countLineFeeds(text: string): number {
  let found = 0;
  for (let at = text.indexOf("\n"); at >= 0; at = text.indexOf("\n", at + 1)) found++;
  return found;
}

/** The lines of a text, one at a time, each with the offset at which it starts. */
export function* linesOf(text: string): Generator<{ start: number; line: string }> {
  for (let start = 0; start <= text.length; ) {
    const feed = text.indexOf("\n", start);
    const end = feed < 0 ? text.length : feed;
    yield { start, line: text.slice(start, end) };
    start = end + 1;
  }
}
