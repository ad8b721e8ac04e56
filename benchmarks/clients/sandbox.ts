import { packagePath } from "../../src/package/paths.js";
import { systemOnly } from "../../src/process/confinement.js";
import type { Confinement } from "../../src/process/sandbox.js";

const FROM_ASSAY = ["package.json", "dist", "node_modules"];

/** Hides all but the system's programs, Assay and the agent. */
export function confinement(scratch: string, installed: string): Confinement {
  const readable = [...FROM_ASSAY.map((name) => packagePath(name)), process.execPath, installed];
  return systemOnly({ readable, writable: [scratch] });
}
