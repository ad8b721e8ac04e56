import { existsSync, statSync } from "node:fs";
import { isAbsolute } from "node:path";
import { assayVersion } from "../../../package/build.js";
import { type Adapter, usesPlaceholder } from "../adapter.js";
import { pathIn } from "./disk.js";
import type { Ready } from "./runner.js";
import type { Terms } from "./terms.js";

/** All, besides the case, that decides what a scanner writes. How that is read is no part of it. */
export function identityOf(adapter: Adapter, { installed }: Ready, terms: Terms): unknown {
  const { version, command, env = {}, rules, target, configInHome, reportFile } = adapter;
  const startsServer = configInHome !== undefined || usesPlaceholder(adapter, "{config}");
  const named = [...command, ...Object.values(env)].map(pathIn);
  return {
    assay: assayVersion(),
    node: startsServer || installed?.program[0] === process.execPath ? process.version : null,
    install: [version, installed?.program, installed?.dependencies],
    call: [command, env, rules?.sha256, target?.toString(), configInHome, reportFile],
    files: [installed?.python ?? "", ...named].filter(isAbsolute).filter(existsSync).map(stampOf),
    start: [terms.sandbox.name, terms.mode, adapter.warmUp, adapter.batch, adapter.lastWords],
  };
}

function stampOf(path: string): unknown {
  const facts = statSync(path);
  // Archives of a CI job's cache keep only whole seconds.
  return facts.isFile() ? [facts.size, Math.floor(facts.mtimeMs / 1000)] : null;
}
