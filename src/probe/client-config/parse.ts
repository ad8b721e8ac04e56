import { evaluate, parse as parseJsonc } from "@humanwhocodes/momoa";
import { parse as parseToml } from "smol-toml";
import { MEGABYTE } from "../../input/bounded.js";
import { InputError } from "../../input/input-error.js";
import { readTextFile } from "../../input/text-file.js";
import { parseJson } from "../../text/json.js";

/** Claude Code keeps its history in the same file as its servers. */
const LIMIT = 128 * MEGABYTE;
/** The parsers of the other forms take some hundred times a text's size. */
const WRITTEN_LIMIT_MB = 1;

/** A client's configuration: TOML, or JSON that may have comments and trailing commas. */
export async function parseConfig(file: string): Promise<unknown> {
  const text = await readTextFile(file, LIMIT);
  if (text.trim() === "") return {};
  const isToml = /\.toml$/i.test(file) || (!/^\s*[{/]/.test(text) && !/\.jsonc?$/i.test(file));
  const plain = isToml ? undefined : parseJson(text);
  if (plain !== undefined) return plain;
  if (text.length > WRITTEN_LIMIT_MB * MEGABYTE) {
    throw new InputError(
      `The file is not plain JSON, and is larger than the limit of ${WRITTEN_LIMIT_MB} MB for other forms.`,
      {
        at: { file },
        hint: "Copy its servers to a file of their own.",
      },
    );
  }
  try {
    if (isToml) return parseToml(text);
    return evaluate(parseJsonc(text, { mode: "jsonc", allowTrailingCommas: true }).body);
  } catch (error) {
    // The parsers' own messages quote the text, which holds credentials.
    const { line, column } = error as { line?: number; column?: number };
    throw new InputError(`The file is not valid ${isToml ? "TOML" : "JSON"}.`, {
      at: { file, line, column },
      hint: "Look for a missing comma, quote or bracket there.",
    });
  }
}
