import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import { z } from "zod";
import { readDocument } from "../../input/document.js";
import { InputError } from "../../input/input-error.js";
import { hintFor } from "../../input/nearest.js";
import { sha256 } from "../../text/digest.js";
import { quote } from "../../text/printable.js";
import type { Case, Corpus } from "./case.js";
import { type Family, readFamilies } from "./family.js";
import { readListing, SNAPSHOT_HINT } from "./stored-listing.js";

const corpusFileSchema = z.strictObject({ version: z.union([z.string().min(1), z.int()]) });

/** Reads and checks every file of a corpus. */
export async function readCorpus(folder: string): Promise<Corpus> {
  return corpusOf(await readFamilies(folder), folder);
}

export async function corpusOf(families: readonly Family[], folder: string): Promise<Corpus> {
  const cases: Case[] = [];
  for (const family of families) cases.push(...(await listedCases(family)));
  const digest = sha256(JSON.stringify(cases));
  const witnesses = new Map(families.map(({ name, witness }) => [name, witness]));
  return { folder: resolve(folder), version: await versionOf(folder), digest, cases, witnesses };
}

/** A family's cases, each with its stored listing. */
export async function listedCases(family: Family): Promise<Case[]> {
  const cases: Case[] = [];
  for (const unlisted of family.cases) {
    const listing = await readListing(family, unlisted);
    const names = listing.tools.map(({ name }) => name);
    const { tool } = unlisted.place;
    if (tool !== undefined && unlisted === family.cases[0] && !names.includes(tool)) {
      throw new InputError(`The stored tools/list result has no tool ${quote(tool)}.`, {
        at: family.source.locate(["place", "tool"]),
        hint: names.length === 0 ? SNAPSHOT_HINT : hintFor(tool, names),
      });
    }
    cases.push({ ...unlisted, listing });
  }
  return cases;
}

async function versionOf(folder: string): Promise<string> {
  const file = join(folder, "corpus.yaml");
  if (!existsSync(file)) return "unversioned";
  return String((await readDocument(file, corpusFileSchema)).version);
}
