import { readFileSync, statSync } from "node:fs";
import { resolve } from "node:path";
import { MEGABYTE } from "../../input/bounded.js";
import { InputError } from "../../input/input-error.js";
import { hideCredentials } from "../../secrets/credentials.js";
import { sha256 } from "../../text/digest.js";
import { storedSettings } from "../folder.js";
import type { RunOptions } from "../options.js";
import type { Plan } from "../plan.js";
import type { Order } from "./messages.js";

const LARGEST_DIGESTED = 64 * MEGABYTE;
const SCRIPT = /\.(?:[cm]?[jt]s|py|sh|rb|php|jar)$/i;

/** A digest of each thing that decides the results, by its name. */
export function termsOf<Result extends object>(
  plan: Plan<Result>,
  items: readonly { id: string }[],
  options: RunOptions,
): Order["terms"] {
  const terms = {
    ...storedSettings(plan, options),
    ...hideCredentials(plan.portable().terms, plan.credentials ?? []),
    "list of items": items.map(({ id }) => id),
  };
  return Object.fromEntries(
    Object.entries(terms).map(([name, value]) => [name, sha256(JSON.stringify(value ?? null))]),
  );
}

export function requireSameTerms(own: Order["terms"], submitted: Order["terms"]): void {
  const name = Object.keys({ ...submitted, ...own }).find((key) => own[key] !== submitted[key]);
  if (name === undefined) return;
  throw new InputError(`It differs from the submitter in this: ${name.replaceAll("_", " ")}.`);
}

/** Null for what is no file, or is too large to be one that a user edits. */
export function fileDigest(path: string): string | null {
  try {
    const found = statSync(path);
    return found.isFile() && found.size <= LARGEST_DIGESTED ? sha256(readFileSync(path)) : null;
  } catch {
    return null;
  }
}

/** Of the scripts that a command names. Its other files may be data, which a run can change. */
export function scriptDigests(command: readonly string[] = [], folder = "."): (string | null)[] {
  return command
    .filter((word) => SCRIPT.test(word))
    .map((word) => fileDigest(resolve(folder, word)));
}
