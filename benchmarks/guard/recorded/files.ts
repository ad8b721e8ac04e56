import { readFileSync } from "node:fs";
import { readdir } from "node:fs/promises";
import { join } from "node:path";
import type { z } from "zod";
import { fileError } from "../../../src/input/file-error.js";
import { InputError } from "../../../src/input/input-error.js";
import { parseJsonSource } from "../../../src/input/json.js";
import { validate } from "../../../src/input/validate.js";

/** The files under a folder whose paths fit, in order. `expected` says what they look like. */
export async function filesIn(folder: string, fits: RegExp, expected: string): Promise<string[]> {
  const names = await readdir(folder, { recursive: true }).catch((error: unknown) => {
    throw fileError("read", folder, error);
  });
  const files = names
    .map((name) => join(folder, name))
    .filter((path) => fits.test(path.replaceAll("\\", "/")));
  if (files.length > 0) return files.sort();
  throw new InputError("The folder holds no recorded runs.", {
    at: { file: folder },
    hint: `Name a folder that holds ${expected}.`,
  });
}

/** The YAML reader behind `readDocument` would take many minutes over this many files. */
export function readRun<T>(file: string, schema: z.ZodType<T>, text: string = textOf(file)): T {
  return validate(parseJsonSource(text, { file }), schema);
}

export function textOf(file: string): string {
  try {
    return readFileSync(file, "utf8");
  } catch (error) {
    throw fileError("read", file, error);
  }
}
