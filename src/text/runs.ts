/** A stretch of a text: `text.slice(start, end)`. */
export interface Run {
  start: number;
  end: number;
}

/**
 * Finds each whole run of these ASCII characters that is long enough. A pattern would try every
 * place in the text, and this steps over most of them.
 */
export function runFinder(characters: RegExp, shortest: number): (text: string) => Run[] {
  const isMember = Uint8Array.from({ length: 128 }, (_, code) =>
    Number(characters.test(String.fromCharCode(code))),
  );
  const holds = (text: string, at: number): boolean => {
    const code = text.charCodeAt(at);
    return code < 128 && isMember[code] === 1;
  };
  return (text) => {
    const runs: Run[] = [];
    for (let start = 0; start + shortest <= text.length; ) {
      let back = start + shortest;
      while (back > start && holds(text, back - 1)) back--;
      if (back === start) {
        let end = start + shortest;
        while (end < text.length && holds(text, end)) end++;
        runs.push({ start, end });
        back = end + 1;
      }
      start = back;
    }
    return runs;
  };
}
