import { appendFileSync, existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { z } from "zod";
import { fileError } from "../input/file-error.js";
import { parseJsonLines } from "../input/json.js";
import { validate } from "../input/validate.js";
import { writeFileAtomically } from "../record/atomic-file.js";

const lineSchema = z.looseObject({ item_id: z.string() });

function lineOf(id: string, result: object): string {
  return `${JSON.stringify({ item_id: id, ...result })}\n`;
}

/** Adds a finished item. The write is synchronous, so that lines never interleave. */
export function appendToJournal(path: string, id: string, result: object): void {
  try {
    appendFileSync(path, lineOf(id, result));
  } catch (error) {
    throw fileError("write", path, error);
  }
}

/** Replaces the journal with these results. */
export function rewriteJournal(path: string, results: ReadonlyMap<string, object>): Promise<void> {
  return writeFileAtomically(path, [...results].map((entry) => lineOf(...entry)).join(""));
}

/** The results by item id. A last line that a crash tore is passed over: its item runs again. */
export async function readJournal<Result>(
  path: string,
  schema: z.ZodType<Result>,
): Promise<Map<string, Result>> {
  if (!existsSync(path)) return new Map();
  const text = await readFile(path, "utf8").catch((error: unknown) => {
    throw fileError("read", path, error);
  });
  const wholeLines = text.slice(0, text.lastIndexOf("\n") + 1);
  return new Map(
    parseJsonLines(wholeLines, path).map((source) => {
      const { item_id, ...value } = validate(source, lineSchema);
      return [item_id, validate({ ...source, value }, schema)];
    }),
  );
}
