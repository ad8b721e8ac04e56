import { join, resolve } from "node:path";
import { z } from "zod";
import { choice } from "../../input/choice.js";
import { readDocument } from "../../input/document.js";
import { InputError } from "../../input/input-error.js";
import { packagePath } from "../../package/paths.js";
import { FLAW_KIND_IDS } from "../../taxonomy/flaw-kinds.js";
import { sha256 } from "../../text/digest.js";
import { SEVERITIES } from "../corpus/case.js";
import { listFolder } from "../corpus/server-files.js";

export const SIDES = ["vulnerable", "fixed"] as const;
export type Side = (typeof SIDES)[number];

// A name or a version goes to npm or pip, which would also take a flag, a path or a URL.
const PACKAGE_NAME = /^(?:@[a-z0-9][\w.-]*\/)?[a-z0-9][\w.-]*$/i;
const VERSION = /^(?!.*\.(?:tgz|tar|gz|zip|whl)$)\d[\w.+-]*$/i;
const CVE_FILE = /^CVE-\d{4}-\d{4,}\.yaml$/;

const releaseSchema = z.strictObject({
  version: z.string().regex(VERSION, 'Give one exact version, such as "1.2.3".'),
  sha256: z.string().regex(/^[0-9a-f]{64}$/, "Give the archive's SHA-256, as 64 hex digits."),
});

const linesSchema = z
  .tuple([z.int().min(1), z.int().min(1)])
  .refine(([first, last]) => first <= last, "Give the first line, then the last.");

const placeSchema = z.strictObject({
  /** As in the archive, without npm's top folder. */
  file: z.string().min(1),
  /** Its name in the fixed version, if that differs. */
  fixed_file: z.string().min(1).optional(),
  tool: z.string().min(1).optional(),
  vulnerable: linesSchema,
  /** Absent when the fix only removes the code. */
  fixed: linesSchema.optional(),
});

export const advisorySchema = z.strictObject({
  title: z.string().min(1),
  registry: choice(["npm", "pypi"]),
  package: z.string().regex(PACKAGE_NAME, "Give a package's name, with no version, path or URL."),
  repository: z.string().optional(),
  commits: z.array(z.string().regex(/^[0-9a-f]{40}$/, "Give 40 hex digits.")).default([]),
  cwe: z.int().min(1),
  kind: choice(FLAW_KIND_IDS),
  severity: choice(SEVERITIES),
  note: z.string().optional(),
  vulnerable: releaseSchema,
  fixed: releaseSchema,
  places: z.array(placeSchema).min(1),
});

export type Place = z.infer<typeof placeSchema>;
export type Advisory = { cve: string } & z.infer<typeof advisorySchema>;

export interface Advisories {
  folder: string;
  /** A SHA-256 of every entry. */
  digest: string;
  entries: Advisory[];
}

/** Reads a folder of advisories, by default the bundled one. It downloads nothing. */
export async function loadAdvisories(given: string | true = true): Promise<Advisories> {
  const folder = given === true ? packagePath("advisories") : given;
  const entries: Advisory[] = [];
  for (const { name } of await listFolder(folder)) {
    if (!/\.ya?ml$/i.test(name)) continue;
    const file = join(folder, name);
    if (!CVE_FILE.test(name)) throw misnamed("The file is not named after a CVE.", file);
    entries.push({ cve: name.replace(".yaml", ""), ...(await readDocument(file, advisorySchema)) });
  }
  if (entries.length === 0) throw misnamed("The folder holds no advisory.", folder);
  const digest = sha256(JSON.stringify(entries));
  return { folder: resolve(folder), digest, entries };
}

function misnamed(message: string, file: string): InputError {
  const hint = "Give each advisory a file with a name such as CVE-2025-53110.yaml.";
  return new InputError(message, { at: { file }, hint });
}

/** What `--only` is matched against. */
export function namesOf(advisory: Advisory): string[] {
  return [advisory.cve, advisory.package, advisory.kind, "advisories"];
}

export function fileOf(place: Place, side: Side): string {
  return side === "fixed" ? (place.fixed_file ?? place.file) : place.file;
}
