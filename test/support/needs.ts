import { findProgram } from "../../src/process/find-program.js";
import { findSandbox } from "../../src/process/sandbox.js";

export const chromiumPath = ["chromium", "chromium-browser", "google-chrome"]
  .map(findProgram)
  .find(Boolean);

const present = {
  Python: findProgram("python3") !== undefined,
  OpenSSL: findProgram("openssl") !== undefined,
  curl: findProgram("curl") !== undefined,
  Redis: findProgram("redis-server") !== undefined,
  xmllint: findProgram("xmllint") !== undefined,
  Chromium: chromiumPath !== undefined,
  "a sandbox": (await findSandbox()).name !== "none",
};

/** Skips the running test, naming the program, when it is missing. In CI it fails instead. */
export function needs(context, ...programs) {
  const missing = programs.find((program) => !present[program]);
  if (missing === undefined) return;
  if (process.env.ASSAY_NO_SKIP) throw new Error(`This test needs ${missing}.`);
  context.skip(`needs ${missing}`);
}
