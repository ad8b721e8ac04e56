import { existsSync } from "node:fs";
import { rm } from "node:fs/promises";
import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { z } from "zod";
import { fileError } from "../input/file-error.js";
import { InputError } from "../input/input-error.js";
import { parseJsonSource } from "../input/json.js";
import { readTextFile } from "../input/text-file.js";
import { validate } from "../input/validate.js";
import { writeFileAtomically } from "../record/atomic-file.js";
import { RUN_FILES } from "../record/run-files.js";
import { hideCredentials } from "../secrets/credentials.js";
import { quote, truncate } from "../text/printable.js";
import { DEFAULT_SEED, type RunOptions } from "./options.js";
import type { Plan } from "./plan.js";

const startSchema = z.object({
  timestamp: z.string(),
  settings: z.record(z.string(), z.unknown()),
  /** A shard's items in order, by which a merge restores the order of the whole. */
  items: z.array(z.string()).optional(),
});

/** When a run began, and with what. */
export type Start = z.infer<typeof startSchema>;

/** What decides a run's results, as its files hold it. */
export function storedSettings(
  { settings, credentials = [] }: Pick<Plan<object>, "settings" | "credentials">,
  { seed = DEFAULT_SEED, only, shard }: RunOptions,
): Start["settings"] {
  const chosen = { ...settings, seed, only: only?.length ? only : undefined, shard };
  return JSON.parse(JSON.stringify(hideCredentials(chosen, credentials)));
}

export async function readStart(folder: string): Promise<Start> {
  const file = join(folder, RUN_FILES.settings);
  return validate(parseJsonSource(await readTextFile(file), { file }), startSchema);
}

/** Makes a held folder ready for a new run, or checks that the run in it can be resumed. */
export async function openFolder(
  settings: Start["settings"],
  { out, resume, overwrite, isMerge }: RunOptions & { isMerge?: boolean },
  items?: string[],
): Promise<Start> {
  const path = join(out, RUN_FILES.settings);
  if (resume && existsSync(path)) {
    const start = await readStart(out);
    requireSameSettings(start.settings, settings, path);
    return start;
  }

  const leftovers = Object.values(RUN_FILES)
    .map((name) => join(out, name))
    .filter((file) => existsSync(file));
  if (leftovers.length > 0 && !overwrite) {
    throw resume
      ? new InputError(`The run in ${quote(out, 1000)} has no ${RUN_FILES.settings} to resume by.`)
      : new InputError(`${quote(out, 1000)} already holds a run.`, {
          hint: `${isMerge ? "Replace" : "Go on with --resume, replace"} it with --overwrite, or choose another --out.`,
        });
  }
  try {
    // The settings go last: a kill must not leave results that nothing describes.
    for (const file of leftovers.reverse()) await rm(file);
  } catch (error) {
    throw fileError("write to", out, error);
  }
  const start = { timestamp: new Date().toISOString(), settings, items };
  await writeFileAtomically(path, `${JSON.stringify(start, null, 2)}\n`);
  return start;
}

function requireSameSettings(was: Start["settings"], now: Start["settings"], file: string): void {
  const changed = Object.keys({ ...was, ...now }).find(
    (key) => !isDeepStrictEqual(was[key], now[key]),
  );
  if (changed === undefined) return;
  const show = (value: unknown): string => truncate(JSON.stringify(value) ?? "not set", 200);
  throw new InputError(
    `Can't resume with other settings: ${changed} was ${show(was[changed])} ` +
      `and is now ${show(now[changed])}.`,
    { at: { file }, hint: "Give the same settings, or start a new run with another --out." },
  );
}
