import { readFileSync } from "node:fs";
import { packagePath } from "./paths.js";

/** The version of this copy of Assay. */
export function assayVersion(): string {
  return JSON.parse(readFileSync(packagePath("package.json"), "utf8")).version;
}

/** The commit that this copy was built from, or `unknown` when it was built outside git. */
export function buildCommit(): string {
  return JSON.parse(readFileSync(packagePath("dist", "build.json"), "utf8")).commit;
}
