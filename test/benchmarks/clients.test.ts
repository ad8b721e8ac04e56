import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { runProcess } from "../../src/process/run-process.js";
import { withScratchFolder } from "../../src/process/scratch.js";

test.each([
  [[], "only in a sandbox"],
  [["codx"], 'No check has "codx"'],
])("check:clients %j stops before it installs or runs an agent", (words, message) =>
  withScratchFolder(async (empty) => {
    const cache = join(empty, "cache");
    const { code, stderr } = await runProcess(
      [process.execPath, "dist/benchmarks/clients/main.js", ...words],
      { env: { PATH: empty, ASSAY_CACHE: cache } },
    );
    expect(stderr).toContain(message);
    expect(code).toBe(2);
    expect(existsSync(cache)).toBe(false);
  }),
);
