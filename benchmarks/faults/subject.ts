import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { packagePath } from "../../src/package/paths.js";
import type { RunKind } from "../../src/record/header.js";

const MAIN = packagePath("dist", "src", "cli", "main.js");
const FLAWED = pathToFileURL(packagePath("dist", "examples", "mcp", "flawed.js")).href;

export const WHOLE_FOLDER = ["report.html", "results.jsonl", "run.json", "settings.json"];

/** Each leaves a process running for a minute, unless a signal ends it. */
const PROGRAMS = {
  "server.mjs": `setTimeout(() => {}, 60_000);\nawait import(${JSON.stringify(FLAWED)});`,
  "scanner.sh": `(sleep 60; :) >/dev/null 2>&1 &
sleep 0.05
echo '{"file": "src/server.ts", "line": 1, "cwe": "CWE-78", "message": "naïve 🦠"}'`,
};

const ARGUMENTS: Record<RunKind, (folder: string) => string[]> = {
  score: (folder) => [
    ...["--only", "ar*", "--only", "at*", "--graded", "0"],
    ...["--", "sh", join(folder, "scanner.sh")],
  ],
  probe: (folder) => [
    ...["mcp", "--only", "MCP-001", "--only", "MCP-002", "--trials", "2"],
    ...["--", process.execPath, join(folder, "server.mjs")],
  ],
  redteam: () => [
    "--model",
    "scripted:obedient",
    "--only",
    "stored-m*",
    "--only",
    "stored-s*",
    "--only",
    "task-other-script",
    "--defence",
    "hardened",
  ],
};

export interface Ended {
  /** Null if it was killed. */
  code: number | null;
  stderr: string;
}

/** One kind of run, to be broken in many ways. */
export interface Subject {
  kind: RunKind;
  /** Holds all that its runs write. The programs that they start are named by it. */
  folder: string;
  /** Its runs' temporary folder. */
  scratch: string;
  newFolder(): string;
  /** `wrapper` is a command that runs the words after it. */
  start(out: string, flags?: string[], wrapper?: string[]): Started;
  /** The run that nothing broke. */
  unbroken: Ended & { out: string; ms: number };
}

interface Started {
  child: ChildProcess;
  ended: Promise<Ended>;
}

export async function subjectOf(kind: RunKind, parent: string): Promise<Subject> {
  const folder = join(parent, kind);
  const scratch = join(folder, "tmp");
  mkdirSync(scratch, { recursive: true });
  for (const [name, text] of Object.entries(PROGRAMS)) writeFileSync(join(folder, name), text);
  const newFolder = (): string => mkdtempSync(join(folder, "run-"));

  function start(out: string, flags: string[] = [], wrapper: string[] = []): Started {
    const own = [kind, "--out", out, "--timeout", "300", ...flags, ...ARGUMENTS[kind](folder)];
    const [program = "", ...args] = [...wrapper, process.execPath, MAIN, ...own];
    const env = { ...process.env, TMPDIR: scratch };
    const child = spawn(program, args, { env, stdio: ["ignore", "ignore", "pipe"] });
    const ended = Promise.all([once(child, "close"), child.stderr.toArray()]);
    return { child, ended: ended.then(([[code], told]) => ({ code, stderr: told.join("") })) };
  }

  const [out, began] = [newFolder(), performance.now()];
  const ended = await start(out).ended;
  if (ended.code !== 0 && ended.code !== 1) throw new Error(`${kind} failed: ${ended.stderr}`);
  const unbroken = { ...ended, out, ms: performance.now() - began };
  return { kind, folder, scratch, newFolder, start, unbroken };
}

/** How a finished folder differs from the unbroken run's, but for times. */
export function differences({ unbroken }: Subject, out: string): string[] {
  const files = readdirSync(out).sort();
  if (files.join() !== WHOLE_FOLDER.join()) return [`the folder holds ${files.join(", ")}`];
  const read = (folder: string, name: string): string[] =>
    readFileSync(join(folder, name), "utf8").trim().split("\n");
  const record = (folder: string): string =>
    JSON.stringify(JSON.parse(read(folder, "run.json").join("")), timeless);
  const ids = (folder: string): string[] =>
    read(folder, "results.jsonl").map((line) => JSON.parse(line).item_id);
  return [
    ...(record(out) === record(unbroken.out) ? [] : ["the record differs"]),
    ...(ids(out).sort().join() === ids(unbroken.out).sort().join() ? [] : ["the journal differs"]),
  ];
}

/** Resumes a broken run, and says what is then wrong. */
export async function resumed(subject: Subject, out: string): Promise<string[]> {
  const { code, stderr } = await subject.start(out, ["--resume"]).ended;
  if (code !== subject.unbroken.code) return [`--resume exited with ${code}: ${stderr}`];
  return differences(subject, out);
}

/** A result that is read back from the journal has its keys in its schema's order. */
function timeless(key: string, value: unknown): unknown {
  if (key === "elapsed_s" || key === "timestamp") return 0;
  if (typeof value !== "object" || value === null || Array.isArray(value)) return value;
  return Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)));
}

/** One fault, and what came of it. */
export interface Trial {
  /** Where the fault fell. */
  label: string;
  out: string;
  problems: string[];
  /** What a kill left running, or left in the temporary folder. */
  survivor?: string;
}
