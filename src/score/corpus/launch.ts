import { randomUUID } from "node:crypto";
import { existsSync } from "node:fs";
import { mkdir, rename, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { pathToFileURL } from "node:url";
import { cachePath, packagePath } from "../../package/paths.js";
import { type InstallOptions, pythonEnv } from "../../process/python-env.js";
import { sha256 } from "../../text/digest.js";
import type { Language, ServerCode } from "./case.js";
import { PYTHON_SDK } from "./server-files.js";

/** A server's entry in a client's configuration. */
export interface Launch {
  command: string;
  args: string[];
  /** To add to a minimal environment. */
  env: Record<string, string>;
}

/**
 * How to start a case that `writeCase` put in `folder`. The first call for a language prepares its
 * runtime in the cache, which for Python needs the network. The launch itself never does.
 * A sandbox must leave the cache and Assay's `dist` and `node_modules` readable.
 */
export async function caseLaunch(
  { language, entry }: Pick<ServerCode, "language" | "entry">,
  folder: string,
  options: InstallOptions = {},
): Promise<Launch> {
  const { command, args, env } = await prepareRuntime(language, options);
  return { command, args: [...args, join(folder, entry)], env };
}

/** The interpreter for a language, installed if need be. The server's file follows its `args`. */
export async function prepareRuntime(language: Language, options: InstallOptions): Promise<Launch> {
  if (language !== "python") {
    return { command: process.execPath, args: ["--import", await nodePreload()], env: {} };
  }
  const { python } = await pythonEnv("mcp", [PYTHON_SDK], options);
  return { command: python, args: [], env: { PYTHONDONTWRITEBYTECODE: "1" } };
}

/** The preload lies in the cache, so that a command line does not lead to the labels. */
async function nodePreload(): Promise<string> {
  const hooks = pathToFileURL(packagePath("dist/src/score/corpus/node-hooks.js"));
  const text = `import { register } from "node:module";\nregister(${JSON.stringify(hooks)});\n`;
  const file = cachePath("node", `${sha256(text).slice(0, 12)}.mjs`);
  if (!existsSync(file)) {
    const draft = `${file}.${randomUUID()}`;
    await mkdir(dirname(file), { recursive: true });
    await writeFile(draft, text);
    await rename(draft, file);
  }
  return pathToFileURL(file).href;
}
