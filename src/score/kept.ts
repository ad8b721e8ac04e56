// What a run's files keep of a scanner's output: masked, and in the record cut short.
import { mkdir, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import type { RecordedFinding } from "../record/score.js";
import { hideCredentials } from "../secrets/credentials.js";
import { maskSecrets } from "../secrets/mask.js";
import { mapStrings } from "../text/json.js";
import { truncate } from "../text/printable.js";
import { secretsOf } from "./corpus/made-up-secrets.js";
import type { Finding, RawOutput } from "./scanner.js";

const CWES_KEPT = 20;
const TEXT_LIMIT = 1000;

/** The folder, in a run's, for what the scanners wrote. Its names give the labels away. */
export const RAW_FOLDER = "raw";

export type Cleaner = (text: string) => string;

/** What decides the secrets that a scan's output must lose. */
interface Secrets {
  planted: readonly { family: string }[];
  credentials: readonly string[];
}

export function recorded(finding: Finding, matches: boolean, clean: Cleaner): RecordedFinding {
  const { endLine, cwes, ...rest } = mapStrings(finding, clean, (ownKey) => ownKey);
  return { ...rest, end_line: endLine, cwes: [...new Set(cwes)].slice(0, CWES_KEPT), matches };
}

/** Secrets go before a text is cut, since half of one would no longer be recognised. */
export function cleaner(scan: Secrets): Cleaner {
  return (text) => truncate(masked(text, scan), TEXT_LIMIT);
}

export async function keepRaw(
  scan: Secrets & { rawFolder?: string; scanner: string; id: string },
  trial: number,
  raw: RawOutput,
): Promise<void> {
  const { rawFolder, scanner, id } = scan;
  if (rawFolder === undefined) return;
  const folder = join(rawFolder, scanner, id);
  await mkdir(folder, { recursive: true });
  for (const part of ["stdout", "stderr", "report"] as const) {
    const file = join(folder, `${part}-${trial + 1}.txt`);
    const text = masked(raw[part] ?? "", scan);
    await (text === "" ? rm(file, { force: true }) : writeFile(file, text));
  }
}

/** Masks secrets of a known form, and those that were made up for this family. */
export function maskCase(text: string, family: string): string {
  return masked(text, { planted: [{ family }], credentials: [] });
}

function masked(text: string, { planted, credentials }: Secrets): string {
  return planted
    .flatMap(({ family }) => secretsOf(family))
    .reduce(
      (rest, [, secret]) => rest.replaceAll(secret, "[masked secret]"),
      maskSecrets(hideCredentials(text, credentials)),
    );
}
