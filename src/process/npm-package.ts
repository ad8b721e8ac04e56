import { existsSync } from "node:fs";
import { mkdir, mkdtemp, rename, rm, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { cachePath } from "../package/paths.js";
import type { InstallOptions } from "./python-env.js";
import { runProcess } from "./run-process.js";

/**
 * A cached folder, called after `name`, whose `node_modules` holds the package. The first call
 * installs it, with install scripts off; later ones need no network.
 */
export async function npmPackage(
  name: string,
  packageName: string,
  version: string,
  { signal, onNotice }: InstallOptions = {},
): Promise<string> {
  const home = cachePath("npm", `${name}-${version}`);
  if (!existsSync(home)) {
    onNotice?.(`Installing ${name} from npm in ${dirname(home)}`);
    await installInto(home, `${packageName}@${version}`, signal);
  }
  return home;
}

/** The folder gets its name only when the install is whole. */
async function installInto(home: string, wanted: string, signal?: AbortSignal): Promise<void> {
  await mkdir(dirname(home), { recursive: true });
  const draft = await mkdtemp(`${home}-`);
  try {
    await writeFile(join(draft, "package.json"), "{}\n");
    const flags = ["--ignore-scripts", "--no-audit", "--no-fund", "--loglevel=error"];
    const npm = await runProcess(["npm", "install", "--prefix", draft, ...flags, wanted], {
      signal,
    });
    if (npm.code !== 0) {
      const cause = npm.stderr.trim().split("\n").slice(0, 3).join(" ");
      throw new Error(`Can't install ${wanted}: npm ${npm.description}. ${cause}`);
    }
    await rename(draft, home).catch((error: unknown) => {
      if (!existsSync(home)) throw error;
    });
  } finally {
    await rm(draft, { recursive: true, force: true });
  }
}
