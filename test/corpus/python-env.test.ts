import { readdirSync, readFileSync, rmSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { tempFolder } from "../support/assay.js";
import { needs } from "../support/needs.js";

/** pip meets this from the environment itself, so these tests need no network. */
const AT_HAND = ["--no-index", "pip"];

/** A copy of the module that shares no memory with others, as in another process. */
async function separateInstaller() {
  vi.resetModules();
  return (await import("../../src/process/python-env.js")).pythonEnv;
}

beforeEach((context) => {
  needs(context, "Python");
  vi.stubEnv("ASSAY_CACHE", tempFolder());
});
afterEach(() => vi.unstubAllEnvs());

test("installs that race end with one environment, which is then reused", async () => {
  const installers = [await separateInstaller(), await separateInstaller()];
  const [first, second] = await Promise.all(installers.map((install) => install("a", AT_HAND)));
  const home = dirname(first.folder);
  expect(second).toEqual(first);
  expect(readdirSync(home).sort()).toEqual([basename(first.folder), "ready"]);
  expect(readFileSync(join(first.bin, "pip"), "utf8")).toContain(first.folder);

  vi.stubEnv("PATH", tempFolder());
  expect(await installers[0]("a", AT_HAND)).toEqual(first);
  rmSync(first.python);
  await expect(installers[0]("a", AT_HAND)).rejects.toThrow("python3 was not found");
});

test("an interrupted install leaves nothing behind", async () => {
  const pythonEnv = await separateInstaller();
  const stop = new AbortController();
  const onNotice = () => setImmediate(() => stop.abort(new Error("Stopped.")));
  await expect(pythonEnv("a", AT_HAND, { signal: stop.signal, onNotice })).rejects.toThrow(
    "Stopped",
  );
  const left = readdirSync(join(process.env.ASSAY_CACHE, "python"), { recursive: true });
  expect(left).toHaveLength(1);
});

test("a failed install gives pip's reason", async () => {
  const pythonEnv = await separateInstaller();
  await expect(pythonEnv("a", ["--no-index", "mcp==0"])).rejects.toThrow(/No matching.*mcp==0/);
});
