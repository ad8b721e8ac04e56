import { resolve } from "node:path";
import { parseEnv } from "node:util";
import { z } from "zod";
import { InputError } from "../../input/input-error.js";
import { readTextFile } from "../../input/text-file.js";
import { credentialsIn, hideCredentials } from "../../secrets/credentials.js";
import { mapStrings } from "../../text/json.js";
import { quote } from "../../text/printable.js";
import { shellWord } from "../../text/shell-word.js";
import type { TargetOptions } from "../target.js";
import { scalar } from "../target-file/parts.js";
import { expand, fromEnvironment, type Scope } from "./variables.js";

const pairs = z
  .record(z.string(), scalar.nullable())
  .transform(
    (given): Record<string, string> =>
      Object.fromEntries(Object.entries(given).flatMap(([k, v]) => (v === null ? [] : [[k, v]]))),
  );

/** The clients' keys don't clash, so one schema reads them all. Other keys are the client's own. */
const entrySchema = z.object({
  command: z.string().min(1).optional(),
  args: z.array(scalar).default([]),
  env: pairs.default({}),
  envFile: z.string().optional(),
  cwd: z.string().optional(),
  sandboxEnabled: z.boolean().optional(),
  url: z.string().optional(),
  headers: pairs.default({}),
  http_headers: pairs.default({}),
  env_http_headers: pairs.default({}),
  bearer_token_env_var: z.string().optional(),
});

type Entry = z.infer<typeof entrySchema>;

export interface Reach {
  options: TargetOptions;
  /** What it would start or call, for the user to agree to. */
  shown: string;
}

/** How to reach one configured server. It throws an `InputError` where Assay can't. */
export async function reachOf(value: unknown, scope: Scope, expands: boolean): Promise<Reach> {
  const { data: written, error } = entrySchema.safeParse(value);
  if (written === undefined) {
    const key = error.issues[0]?.path.join(".");
    throw new InputError(key ? `Its ${quote(key)} has the wrong type.` : "It is no set of keys.");
  }
  const entry = expands ? mapStrings(written, (text) => expand(text, scope), String) : written;
  if (entry.command !== undefined) return asCommand(entry, written, scope);
  if (entry.url !== undefined) return asUrl(entry, entry.url, scope);
  throw new InputError('It has neither "command" nor "url".');
}

async function asCommand(entry: Entry, written: Entry, scope: Scope): Promise<Reach> {
  if (entry.sandboxEnabled) {
    throw new InputError("The client runs it in a sandbox, and Assay would not.");
  }
  const cwd = resolve(scope.workspace, entry.cwd ?? "");
  const { envFile, command: program = "", args } = entry;
  const inFile = envFile ? parseEnv(await readTextFile(resolve(scope.workspace, envFile))) : {};
  const env = { ...inFile, ...entry.env } as Record<string, string>;
  if ([program, args, Object.entries(env), cwd].join().includes("\0")) {
    throw new InputError("Its command holds a null character.");
  }
  // As written, and with little hidden, so that no variable can disguise what would run.
  const command = [written.command ?? "", ...written.args];
  const hidden = credentialsIn({ command }).filter((value) => /^[\w.~+/=%-]+$/.test(value));
  const words = hideCredentials(command, hidden).map(shellWord).join(" ");
  const names = Object.keys(env).join(", ");
  return {
    options: { command: [program, ...args], env, cwd },
    shown: `${words} (in ${cwd}${names && `, with ${names}`})`,
  };
}

function asUrl(entry: Entry, url: string, scope: Scope): Reach {
  const headers = { ...entry.headers, ...entry.http_headers };
  for (const [name, variable] of Object.entries(entry.env_http_headers)) {
    if (process.env[variable]) headers[name] = fromEnvironment(variable, scope);
  }
  if (entry.bearer_token_env_var !== undefined) {
    headers.authorization = `Bearer ${fromEnvironment(entry.bearer_token_env_var, scope)}`;
  }
  const names = Object.keys(headers).join(", ");
  const origin = URL.canParse(url) ? new URL(url).origin : "";
  return { options: { url, headers }, shown: `${origin}${names && ` (with ${names})`}` };
}
