import { closeSync, existsSync, fstatSync, ftruncateSync, openSync, writeFileSync } from "node:fs";
import { open } from "node:fs/promises";
import { z } from "zod";
import { fileError } from "../input/file-error.js";
import { fileLines } from "../input/file-lines.js";
import { parseJsonSource } from "../input/json.js";
import { validate } from "../input/validate.js";
import { writeFileAtomically } from "../record/atomic-file.js";
import { parseJson } from "../text/json.js";

const lineSchema = z.looseObject({ item_id: z.string() });

function lineOf(id: string, result: object): string {
  return `${JSON.stringify({ item_id: id, ...result })}\n`;
}

/** Adds a finished item. The write is synchronous, so that lines never interleave. */
export function appendToJournal(path: string, id: string, result: object): void {
  try {
    appendWhole(path, lineOf(id, result));
  } catch (error) {
    throw fileError("write", path, error);
  }
}

/** On a full disk, part of a line would spoil the next one that finds room. */
function appendWhole(path: string, line: string): void {
  const file = openSync(path, "a");
  const { size } = fstatSync(file);
  try {
    writeFileSync(file, line);
  } catch (error) {
    ftruncateSync(file, size);
    throw error;
  } finally {
    closeSync(file);
  }
}

/** Replaces the journal with these results. */
export function rewriteJournal(path: string, results: ReadonlyMap<string, object>): Promise<void> {
  function* lines(): Generator<string> {
    for (const [id, result] of results) yield lineOf(id, result);
  }
  return writeFileAtomically(path, lines());
}

/**
 * The results by item id. What a crash leaves is passed over, and its item runs again: a last line
 * that is torn, and a line with the NULs of a block that never reached the disk.
 */
export async function readJournal<Result>(
  file: string,
  schema: z.ZodType<Result>,
): Promise<Map<string, Result>> {
  const results = new Map<string, Result>();
  if (!existsSync(file)) return results;
  const keep = ({ line, text }: { line: number; text: string }): void => {
    if (text.includes("\0")) return;
    const source = parseJsonSource(text, { file, line });
    const { item_id, ...value } = validate(source, lineSchema);
    results.set(item_id, validate({ ...source, value }, schema));
  };

  let last: Parameters<typeof keep>[0] | undefined;
  for await (const next of fileLines(file)) {
    if (last) keep(last);
    last = next;
  }
  if (last && (parseJson(last.text) !== undefined || (await endsInNewline(file)))) keep(last);
  return results;
}

async function endsInNewline(path: string): Promise<boolean> {
  const file = await open(path);
  try {
    const { size } = await file.stat();
    const { buffer } = await file.read(Buffer.alloc(1), 0, 1, size - 1);
    return buffer.toString() === "\n";
  } finally {
    await file.close();
  }
}
