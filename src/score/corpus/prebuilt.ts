// Checking and parsing the bundled corpus would be most of the start-up, so the build does it.
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { gunzipSync, gzipSync } from "node:zlib";
import { packagePath } from "../../package/paths.js";
import { blind, noteCommentless } from "../blind/subject.js";
import { DIALECTS, type Dialect } from "../graded/dialects.js";
import { type Part, partPairs } from "../graded/parts.js";
import { digestOf } from "../path-digest.js";
import type { Case, Corpus } from "./case.js";
import type { Witness } from "./case-file.js";

/** It holds the labels, so a sandbox must hide it. */
export const PREBUILT_FOLDER = packagePath("dist", "corpus");

const FILE = join(PREBUILT_FOLDER, "corpus.json.gz");

/** `origin` and `dialect` are places in their lists. */
type StoredPart = Omit<Part, "origin" | "dialect"> & { origin: number; dialect: number };

interface Stored extends Pick<Corpus, "version" | "digest" | "cases"> {
  /** The digest of the files that it was made from. */
  sources: string;
  /** For each case. */
  commentless: boolean[];
  witnesses: [string, Witness][];
  pairs: [flawed: StoredPart, safe: StoredPart][];
}

export function prebuild(corpus: Corpus): void {
  const { folder, version, digest, cases, witnesses } = corpus;
  const storedPart = (part: Part): StoredPart => ({
    ...part,
    origin: cases.indexOf(part.origin),
    dialect: DIALECTS.indexOf(part.dialect),
  });
  const stored: Stored = {
    sources: digestOf(folder),
    version,
    digest,
    cases,
    commentless: cases.map((one) => isDeepStrictEqual(blind(one, folder).files, one.files)),
    witnesses: [...witnesses],
    pairs: partPairs(corpus).map(({ flawed, safe }) => [storedPart(flawed), storedPart(safe)]),
  };
  mkdirSync(PREBUILT_FOLDER, { recursive: true });
  writeFileSync(FILE, gzipSync(JSON.stringify(stored)));
}

/** Undefined unless the folder's files are those that the build read. */
export function prebuiltCorpus(folder: string): Corpus | undefined {
  if (!existsSync(FILE)) return undefined;
  const stored: Stored = JSON.parse(gunzipSync(readFileSync(FILE)).toString());
  if (stored.sources !== digestOf(folder)) return undefined;
  const { version, digest, cases } = stored;
  for (const [n, { files }] of cases.entries()) if (stored.commentless[n]) noteCommentless(files);
  const partOf = (part: StoredPart): Part => ({
    ...part,
    origin: cases[part.origin] as Case,
    dialect: DIALECTS[part.dialect] as Dialect,
  });
  const pairs = stored.pairs.map(([flawed, safe]) => ({
    flawed: partOf(flawed),
    safe: partOf(safe),
  }));
  return { folder, version, digest, cases, witnesses: new Map(stored.witnesses), pairs };
}
