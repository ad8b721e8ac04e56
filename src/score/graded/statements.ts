import { pythonStrings, scriptTokens } from "../blind/comments.js";

/** A top-level statement, with the blank lines that follow it. */
export interface Statement {
  /** Where it began in the file that it came from. Absent for one that was added. */
  line?: number;
  text: string;
}

/** Splits a file without comments at each statement that starts in the first column. */
export function statementsOf(path: string, text: string): Statement[] {
  const starts = path.endsWith(".py") ? pythonStarts(text) : scriptStarts(path, text);
  const cuts = [...new Set([0, ...starts])];
  let reached = 1;
  return cuts.map((start, n) => {
    const statement = { line: reached, text: text.slice(start, cuts[n + 1]) };
    reached += statement.text.split("\n").length - 1;
    return statement;
  });
}

function scriptStarts(path: string, text: string): number[] {
  return scriptTokens(path, text)
    .filter(({ start, end }) => text[start - 1] === "\n" && /^\w/.test(text.slice(start, end)))
    .map(({ start }) => start);
}

/** A decorator and its function are one statement. */
function pythonStarts(text: string): number[] {
  const isInString = new Uint8Array(text.length);
  for (const [start, end] of pythonStrings(text)) isInString.fill(1, start + 1, end);
  const starts = [...text.matchAll(/(?<![^\n])[\w@]/g)]
    .map(({ index }) => index)
    .filter((index) => !isInString[index]);
  return starts.filter((_, n) => text[starts[n - 1] ?? -1] !== "@");
}

/** Where a line of the original file lies among these statements, if it is still there. */
export function movedLine(statements: readonly Statement[], original: number): number | undefined {
  let reached = 1;
  for (const { line, text } of statements) {
    const length = text.replace(/\n$/, "").split("\n").length;
    if (line !== undefined && line <= original && original < line + length) {
      return reached + original - line;
    }
    reached += length;
  }
  return undefined;
}
