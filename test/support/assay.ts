import { spawn } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { afterAll } from "vitest";

export const root = fileURLToPath(new URL("../..", import.meta.url));
export const bin = join(root, "dist/src/cli/main.js");

const folders = [];
const children = new Set();

afterAll(() => {
  for (const child of children) child.kill("SIGTERM");
  for (const folder of folders) rmSync(folder, { recursive: true, force: true });
});

/** A new folder that holds `files`, by relative path. It goes when the test file ends. */
export function tempFolder(files = {}) {
  const folder = mkdtempSync(join(tmpdir(), "a-"));
  folders.push(folder);
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  }
  return folder;
}

/** Starts the built command. `seen` grows as it prints, and `ended` gives the whole outcome. */
export function startAssay(args, { cwd = tempFolder(), env = {} } = {}) {
  const child = spawn(process.execPath, [bin, ...args], { cwd, env: { ...process.env, ...env } });
  children.add(child);
  const seen = { stdout: "", stderr: "" };
  for (const name of ["stdout", "stderr"]) {
    child[name].setEncoding("utf8").on("data", (text) => {
      seen[name] += text;
    });
  }
  const ended = new Promise((resolve) => {
    child.on("close", (code) => {
      children.delete(child);
      resolve({ code, ...seen, cwd });
    });
  });
  return { child, seen, ended };
}

/** Runs the built command to its end: `{ code, stdout, stderr, cwd }`. */
export function assay(args, options) {
  return startAssay(args, options).ended;
}

/** Runs `score`, `probe` or `redteam` into a folder, and adds `out` and `record` to the outcome. */
export async function assayRun([command, ...args], { out = tempFolder(), ...options } = {}) {
  const outcome = await assay([command, "--out", out, ...args], options);
  if (outcome.code === 2) throw new Error(outcome.stderr);
  return { ...outcome, out, record: readJson(out, "run.json") };
}

export function readJson(...path) {
  return JSON.parse(readFileSync(join(...path), "utf8"));
}

export function readJsonLines(...path) {
  const lines = readFileSync(join(...path), "utf8").split("\n");
  return lines.filter(Boolean).map((line) => JSON.parse(line));
}
