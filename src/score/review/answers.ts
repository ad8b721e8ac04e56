import { MEGABYTE } from "../../input/bounded.js";
import { parseCsv, withoutTitle } from "../../input/csv.js";
import { InputError } from "../../input/input-error.js";
import { hintFor } from "../../input/nearest.js";
import { readTextFile } from "../../input/text-file.js";
import { FLAW_KIND_IDS, FLAW_KINDS } from "../../taxonomy/flaw-kinds.js";
import { ASI_IDS, ASI_NAMES } from "../../taxonomy/owasp.js";
import { quote } from "../../text/printable.js";

export type Question = "category" | "kind";

/** One row of a filled sheet. An answer is absent where the rater was unsure. */
export interface Answer extends Partial<Record<Question, string>> {
  id: string;
  line: number;
}

/** Each question's answers, with their names. */
export const CHOICES: Record<Question, [id: string, name: string][]> = {
  category: ASI_IDS.map((id) => [id, ASI_NAMES[id]]),
  kind: FLAW_KIND_IDS.map((id) => [id, FLAW_KINDS[id].name]),
};

/** Above that of other files, since a row may hold several cells of 20,000 characters. */
const SHEET_LIMIT = 64 * MEGABYTE;
const COLUMNS = ["id", "category", "kind"];

const tidy = (cell: string = ""): string => cell.trim().toLowerCase();

export async function readAnswers(file: string): Promise<Answer[]> {
  const text = tableIn(await readTextFile(file, SHEET_LIMIT), file);
  const [header, ...rows] = parseCsv(text, file);
  if (rows.length === 0) throw new InputError("The file holds no answer.", { at: { file } });
  const columns = COLUMNS.map((name) => header?.cells.map(tidy).indexOf(name) ?? -1);
  const seen = new Set<string>();
  return rows.map(({ line, cells }) => {
    const [id = "", category = "", kind = ""] = columns.map((column) => tidy(cells[column]));
    const at = { file, line };
    if (id === "") throw new InputError("The row has no id.", { at });
    if (seen.has(id)) throw new InputError(`${quote(id)} is rated twice.`, { at });
    seen.add(id);
    return {
      id,
      line,
      category: choiceOf("category", category, at),
      kind: choiceOf("kind", kind, at),
    };
  });
}

function tableIn(text: string, file: string): string {
  const table = withoutTitle(text, COLUMNS);
  if (table !== undefined) return table;
  throw new InputError('No row names the columns "id", "category" and "kind".', {
    at: { file, line: 1 },
    hint: "Start from the sheet that `assay corpus review --output` writes.",
  });
}

function choiceOf(
  question: Question,
  given: string,
  at: { file: string; line: number },
): string | undefined {
  if (given === "unsure") return undefined;
  const words = (text: string): string => text.toLowerCase().replace(/[\s:_-]+/g, " ");
  const [found] =
    CHOICES[question].find(([id, name]) =>
      [id, name, `${id} ${name}`].map(words).includes(words(given)),
    ) ?? [];
  if (found !== undefined) return found;
  if (given === "") {
    throw new InputError(`The row has no ${question}.`, { at, hint: 'Give one, or "unsure".' });
  }
  const hint = hintFor(given, [...CHOICES[question].map(([id]) => id), "unsure"]);
  throw new InputError(`Unknown ${question} ${quote(given)}.`, { at, hint });
}
