/** The matches of a global pattern. `matchAll` copies it first, which costs more than most searches. */
export function matchesIn(text: string, pattern: RegExp): RegExpExecArray[] {
  return text.search(pattern) < 0 ? [] : [...text.matchAll(pattern)];
}
