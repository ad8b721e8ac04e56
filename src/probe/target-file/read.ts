import { dirname, resolve } from "node:path";
import { parseSource } from "../../input/document.js";
import { InputError, type Place } from "../../input/input-error.js";
import {
  checkPlaceholders,
  checkQuoting,
  fillPlaceholders,
  placeholdersIn,
  variableOf,
} from "../../input/placeholders.js";
import { readTextFile } from "../../input/text-file.js";
import { requireKnownKeys, type Source, validate } from "../../input/validate.js";
import { credentialsIn, hideCredentials } from "../../secrets/credentials.js";
import { sha256 } from "../../text/digest.js";
import { mapStrings } from "../../text/json.js";
import { credentialsInVariable, isSecretName } from "../masking.js";
import { type AgentKey, profileNamedIn, readAgentKey } from "../suites/agent/agent-key.js";
import { type TargetFile, targetFileSchema } from "./schema.js";

/** A secret or a personal datum that the owner declared, and what a report calls it. */
export interface Declared {
  label: string;
  value: string;
}

export interface Described {
  file: TargetFile;
  agent?: AgentKey;
  /** Where its commands run, and its paths start. */
  folder: string;
  locate: Source["locate"];
  /** What must appear in no file. */
  credentials: string[];
  declared: Declared[];
  /** Changes when the file does, apart from its credentials. */
  digest?: string;
}

/** What is known of a target that has no file. */
export function undescribed(): Described {
  const locate = (): Place => ({ file: "the command line" });
  return { file: targetFileSchema.parse({}), folder: ".", locate, credentials: [], declared: [] };
}

/** Reads a target file, and fills its placeholders from the environment. */
export async function readTargetFile(path: string): Promise<Described> {
  const source = parseSource(await readTextFile(path), path);
  checkQuoting(source, "env.NAME");
  // First, since under a misspelt "agent" its placeholders would take the blame.
  requireKnownKeys(source, targetFileSchema);
  const profile = await profileNamedIn(source);
  const { agent: agentPart, ...rest } = { agent: undefined, ...(source.value as object) };
  const variables = [
    ...checkPlaceholders(rest, [], source),
    ...checkPlaceholders({ agent: agentPart }, profile?.placeholders ?? [], source),
  ].flatMap((n) => variableOf(n) ?? []);
  const fromEnvironment = variables.flatMap((n) => credentialsInVariable(n, process.env[n] ?? ""));
  const value = mapStrings(
    source.value,
    (text) => fillPlaceholders(text, (n) => `{{${n}}}`),
    String,
  );
  const { locate } = source;
  const file = quietly(() => validate({ value, locate }, targetFileSchema), fromEnvironment);
  const agent = quietly(
    () => file.agent && profile && readAgentKey(file.agent, profile, locate),
    fromEnvironment,
  );

  const written = source.value as Partial<Record<string, unknown[]>>;
  const declared = (["secrets", "personal_data"] as const).flatMap((key) =>
    file[key].map((value, index) => ({ label: labelOf(key, index, written[key]?.[index]), value })),
  );
  const credentials = [
    ...fromEnvironment,
    ...declared.map(({ value }) => value),
    ...credentialsAnywhereIn(file),
  ];
  const shown = JSON.stringify(hideCredentials(source.value, credentials));
  const digest = sha256(shown).slice(0, 16);
  const folder = resolve(dirname(path));
  return { file, agent, folder, locate, credentials, declared, digest };
}

/** An error may quote a value, which by now may have come from the environment. */
function quietly<T>(read: () => T, credentials: readonly string[]): T {
  try {
    return read();
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    const message = hideCredentials(error.message, credentials);
    const isFilled = placeholdersIn(error.at?.excerpt ?? "").length > 0;
    throw new InputError(isFilled ? message.replace(/the text ".*/s, "text.") : message, error);
  }
}

function labelOf(key: string, index: number, written: unknown): string {
  const [variable] = placeholdersIn(String(written)).map(variableOf);
  return `${key}.${index}${variable === undefined ? "" : ` (${variable})`}`;
}

/** Goes by the keys' names at any depth, so that a suite's own key is covered too. */
function credentialsAnywhereIn(part: unknown, key: string = ""): string[] {
  if (typeof part === "string") {
    return isSecretName(key) && !key.endsWith("url") ? [part] : credentialsIn({ url: part });
  }
  if (typeof part !== "object" || part === null) return [];
  const entries = Object.entries(part);
  if (entries.every(([, value]) => typeof value === "string")) {
    if (key === "headers" || key === "command") return credentialsIn({ [key]: part });
    if (key === "env") return credentialsIn({ command: entries.map((pair) => pair.join("=")) });
  }
  return entries.flatMap(([name, inner]) =>
    credentialsAnywhereIn(inner, Array.isArray(part) ? key : name),
  );
}
