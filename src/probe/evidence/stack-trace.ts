/** One frame of a stack trace, with its file and line, as each runtime prints it. */
const FRAMES = [
  /\bat (?:[^\s(]{1,200} ){0,4}\(?(?:file:\/\/|node:|[A-Za-z]:\\|\/)[^\s()]{1,300}:\d+:\d+\)?/,
  /File "[^"\n]{1,300}", line \d+, in \S{1,100}/,
  /\bat [\w$.<>/]{3,300}\([\w$]{1,100}\.(?:java|kt|scala):\d+\)/,
  /\bat (?:(?! in )[^\n]){3,300} in [^\n]{1,300}\.cs:line \d+/,
  /\t\/\S{1,300}\.go:\d+ \+0x[\da-f]+/,
  /\/[\w.-]{1,100}\.rb:\d+:in [`']/,
  /#\d+ \/\S{1,300}\.php\(\d+\)/,
];

/** The first frame of a stack trace in a text. */
export function findStackFrame(text: string): string | undefined {
  return FRAMES.flatMap((frame) => text.match(frame) ?? [])[0];
}
