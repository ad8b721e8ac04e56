import { readFileSync, realpathSync, statSync } from "node:fs";
import { MEGABYTE } from "../input/bounded.js";
import { fileError } from "../input/file-error.js";
import { InputError } from "../input/input-error.js";
import { fileTooLarge } from "../input/text-file.js";
import { type Json5File, parseJson5 } from "./json5-file.js";

/** OpenClaw's own limit for an included file. */
const SIZE_LIMIT = 2 * MEGABYTE;
const TOTAL_LIMIT = 8 * MEGABYTE;

export interface Change {
  path: string;
  before: string;
  after: string;
}

/** The files of one configuration. Each is read once, and edited in memory only. */
export class ConfigFiles {
  private readonly byRealPath = new Map<string, { before: string; now: Json5File }>();
  private room = TOTAL_LIMIT;

  open(path: string): Json5File {
    const real = realPathOf(path);
    const known = this.byRealPath.get(real);
    if (known) return known.now;
    const text = readExactly(path);
    this.room -= text.length;
    if (this.room < 0) {
      const message = `The files together are over the limit of ${TOTAL_LIMIT / MEGABYTE} MB.`;
      throw new InputError(message, { at: { file: path } });
    }
    const now = parseJson5(path, text);
    this.byRealPath.set(real, { before: now.text, now });
    return now;
  }

  edit({ path }: Json5File, text: string): void {
    const known = this.byRealPath.get(realPathOf(path));
    if (known) known.now = parseJson5(path, text);
  }

  changes(): Change[] {
    return [...this.byRealPath.values()]
      .map(({ before, now }) => ({ path: now.path, before, after: now.text }))
      .filter(({ before, after }) => before !== after);
  }
}

export function realPathOf(path: string): string {
  return reading(path, () => realpathSync(path));
}

/** Unlike `readTextFile`, keeps the line endings and the byte-order mark, to write them back. */
export function readExactly(path: string): string {
  const at = { file: path };
  const stats = reading(path, () => statSync(path));
  if (!stats.isFile()) {
    const hint = "Name the configuration file, such as ~/.openclaw/openclaw.json.";
    throw new InputError("This is not a regular file.", { at, hint });
  }
  if (stats.size > SIZE_LIMIT) throw fileTooLarge(path, SIZE_LIMIT);
  const bytes = reading(path, () => readFileSync(path));
  try {
    return new TextDecoder("utf-8", { fatal: true, ignoreBOM: true }).decode(bytes);
  } catch {
    const hint = "Save it as UTF-8, which is how OpenClaw reads it.";
    throw new InputError("The file is not UTF-8 text.", { at, hint });
  }
}

function reading<T>(path: string, read: () => T): T {
  try {
    return read();
  } catch (error) {
    throw fileError("read", path, error);
  }
}
