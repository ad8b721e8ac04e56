import { existsSync } from "node:fs";
import { rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { z } from "zod";
import { readDocument } from "../../input/document.js";
import { fileError } from "../../input/file-error.js";
import { InputError } from "../../input/input-error.js";
import { readTextFile } from "../../input/text-file.js";
import { mapStrings, parseJson } from "../../text/json.js";
import type { Listing } from "./case.js";
import type { Family, UnlistedCase } from "./family.js";
import { secretsOf, substitute } from "./made-up-secrets.js";

const AS_WRITTEN = "tools.json";
const DEEPEST = 100;

export const SNAPSHOT_HINT = "Run `assay corpus snapshot` to store it.";

const listingSchema = z.looseObject({
  tools: z.array(z.looseObject({ name: z.string(), description: z.string().optional() })),
});

function asEdited({ cases: [, edited] }: Family): string {
  return edited.role === "fixed" ? "tools.fixed.json" : "tools.spoiled.json";
}

/** A case's stored listing. The edited twin has its own only when the edits change it. */
export async function readListing(family: Family, subject: UnlistedCase): Promise<Listing> {
  const { name, folder, cases } = family;
  const ownsOne = subject === cases[1] && existsSync(join(folder, asEdited(family)));
  const file = join(folder, ownsOne ? asEdited(family) : AS_WRITTEN);
  if (!existsSync(file)) {
    throw new InputError("The case has no stored tools/list result.", {
      at: { file },
      hint: SNAPSHOT_HINT,
    });
  }
  // The reader that can point at a fault is too slow to use on every listing.
  const value = parseJson(await readTextFile(file));
  if (isDeeperThan(DEEPEST, value)) {
    throw new InputError(`The listing is nested more than ${DEEPEST} deep.`, { at: { file } });
  }
  const { data } = listingSchema.safeParse(value);
  return substitute(data ?? (await readDocument(file, listingSchema)), secretsOf(name));
}

function isDeeperThan(levels: number, value: unknown): boolean {
  if (typeof value !== "object" || value === null) return false;
  return levels === 0 || Object.values(value).some((inner) => isDeeperThan(levels - 1, inner));
}

export async function storeListings(
  family: Family,
  written: Listing,
  edited = written,
): Promise<void> {
  await store(family, AS_WRITTEN, written);
  const file = asEdited(family);
  if (sameListing(written, edited)) await rm(join(family.folder, file), { force: true });
  else await store(family, file, edited);
}

/** Indentation is ignored, since Python takes it out of docstrings from 3.13 on. */
export function sameListing(a: Listing, b: Listing): boolean {
  const flatten = (text: string): string => text.replace(/\n +/g, "\n");
  return isDeepStrictEqual(mapStrings(a, flatten), mapStrings(b, flatten));
}

async function store({ name, folder }: Family, file: string, listing: Listing): Promise<void> {
  const hidden = substitute(
    listing,
    secretsOf(name).map(([placeholder, secret]) => [secret, placeholder]),
  );
  // Escapes keep invisible characters in sight of whoever reviews the file.
  const text = JSON.stringify(hidden, null, 2).replace(
    /[\u007f-\uffff]/g,
    (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
  await writeFile(join(folder, file), `${text}\n`).catch((error: unknown) => {
    throw fileError("write", join(folder, file), error);
  });
}
