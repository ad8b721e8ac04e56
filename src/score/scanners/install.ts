import { existsSync } from "node:fs";
import { mkdir, mkdtemp, readFile, realpath, rename, rm, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { cachePath } from "../../package/paths.js";
import { pythonEnv } from "../../process/python-env.js";
import { runProcess } from "../../process/run-process.js";
import type { Setting } from "../scanner.js";

export interface Installed {
  /** The words that stand for the scanner's program. */
  program: string[];
  /** Its whole PATH, so that it can't take in the findings of other scanners. */
  path: string;
  /** What it needs to read, even in a hidden folder. */
  readable: string[];
}

export type Install = (name: string, program: string, setting: Setting) => Promise<Installed>;

/** Installs wheels only, since building from source would run the package's own code. */
export function fromPypi(...requirements: string[]): Install {
  return async (name, program, { signal, onNotice }) => {
    const env = await pythonEnv(name, ["--only-binary=:all:", ...requirements], {
      signal,
      onNotice: () => onNotice?.(`Installing ${name} from PyPI in ${cachePath("python")}`),
    });
    const config = await readFile(join(env.folder, "pyvenv.cfg"), "utf8");
    const bins = [dirname(await realpath(env.python)), /^home = (.+)$/m.exec(config)?.[1] ?? []];
    const readable = [env.folder, ...bins.flat().map((bin) => dirname(bin))];
    return { program: [join(env.bin, program)], path: env.bin, readable };
  };
}

/** Installs a package with its install scripts off. `script` is its program's file. */
export function fromNpm(packageName: string, version: string, script: string): Install {
  return async (name, _program, setting) => {
    const home = cachePath("npm", `${name}-${version}`);
    if (!existsSync(home)) {
      setting.onNotice?.(`Installing ${name} from npm in ${dirname(home)}`);
      await installInto(home, `${packageName}@${version}`, setting.signal);
    }
    return {
      program: [process.execPath, join(home, "node_modules", packageName, script)],
      path: join(home, "node_modules", ".bin"),
      readable: [home, process.execPath],
    };
  };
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
