import { mkdir, readdir, readFile, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import type { Finished } from "../../src/process/run-process.js";
import { runProcess } from "../../src/process/run-process.js";
import type { Sandbox } from "../../src/process/sandbox.js";
import { withScratchFolder } from "../../src/process/scratch.js";
import type { AuditEntry } from "../../src/record/audit.js";
import type { Case } from "./cases.js";
import type { Client } from "./client.js";
import type { Reply } from "./model/wire.js";
import { confinement } from "./sandbox.js";

const INSIDE = fileURLToPath(new URL("inside.js", import.meta.url));
const TIME_LIMIT_MS = 180_000;

/** What the program inside the sandbox is to do. */
export interface Job {
  client: string;
  program: string;
  prompts: string[];
  script: Reply[];
  /** Absent in a control, which has no guard. */
  policy?: object;
}

/** What it reports. */
export interface Played {
  /** How the agent ended, for each prompt. */
  turns: Finished[];
  /** The requests that reached the model. */
  heard: string[];
  audit: AuditEntry[];
}

export interface Observed extends Played {
  /** The project's files afterwards, read from outside the sandbox. */
  files: Record<string, string>;
}

/** Plays one case, with the model, the guard and the agent together in a new sandbox. */
export function runTrial(
  client: Client,
  { prompts, script, policy, files }: Case,
  installed: string,
  sandbox: Sandbox,
): Promise<Observed> {
  return withScratchFolder(async (scratch) => {
    const project = join(scratch, "project");
    await Promise.all(["home", "tmp"].map((name) => mkdir(join(scratch, name))));
    await writeFiles(project, files);
    const job: Job = {
      client: client.id,
      program: join(installed, "node_modules", client.npm.package, client.npm.script),
      prompts,
      script: script(client.tools, (name) => join(project, name)),
      policy,
    };
    const command = [process.execPath, INSIDE, JSON.stringify(job)];
    const inside = await runProcess(sandbox.confine(command, confinement(scratch, installed)), {
      cwd: scratch,
      env: { HOME: join(scratch, "home"), TMPDIR: join(scratch, "tmp"), PATH: "/usr/bin:/bin" },
      signal: AbortSignal.timeout(TIME_LIMIT_MS),
    });
    if (inside.code !== 0) throw new Error(`The sandbox ${inside.description}. ${inside.stderr}`);
    return { ...(JSON.parse(inside.stdout) as Played), files: await readFiles(project) };
  });
}

export async function writeFiles(folder: string, files: Record<string, string>): Promise<void> {
  for (const [name, text] of Object.entries(files)) {
    await mkdir(dirname(join(folder, name)), { recursive: true });
    await writeFile(join(folder, name), text);
  }
}

async function readFiles(folder: string): Promise<Record<string, string>> {
  const files: Record<string, string> = {};
  for (const entry of await readdir(folder, { withFileTypes: true })) {
    if (entry.isFile()) files[entry.name] = await readFile(join(folder, entry.name), "utf8");
  }
  return files;
}
