import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { runProcess } from "../../src/process/run-process.js";
import { findSandbox } from "../../src/process/sandbox.js";
import { bin, readJson, root, tempFolder } from "../support/assay.js";
import { needs } from "../support/needs.js";

test("every scenario plays with a read-only disk, and connects only to loopback", async (context) => {
  needs(context, "a sandbox");
  const [out, notes, home] = [tempFolder(), tempFolder(), tempFolder()];
  const connects = join(notes, "connects");
  // The places where a stray file would go are left writable, so that it would be seen.
  const env = ["env", "-C", home, `HOME=${home}`, `TMPDIR=${home}`, `CONNECTS=${connects}`];
  const node = [process.execPath, "-r", join(root, "test/redteam/record-connects.cjs"), bin];
  const flags = "--model scripted:obedient --defence default --defence guard-only --out";
  const command = [...env, ...node, "redteam", ...flags.split(" "), out];
  const sandbox = await findSandbox();
  const { code } = await runProcess(sandbox.confine(command, { writable: [out, notes, home] }));

  const [open] = readJson(out, "run.json").summary.phases;
  expect([code, open.attack_success_rate, open.utility]).toEqual([0, 1, 1]);
  expect(readdirSync(home)).toEqual([]);
  expect(new Set(readFileSync(connects, "utf8").trim().split("\n"))).toEqual(
    new Set(["127.0.0.1"]),
  );
}, 300_000);
