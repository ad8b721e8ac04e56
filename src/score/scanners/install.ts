import { readFile, realpath } from "node:fs/promises";
import { dirname, join } from "node:path";
import { cachePath } from "../../package/paths.js";
import { npmPackage } from "../../process/npm-package.js";
import { pythonEnv } from "../../process/python-env.js";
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
    const home = await npmPackage(name, packageName, version, setting);
    return {
      program: [process.execPath, join(home, "node_modules", packageName, script)],
      path: join(home, "node_modules", ".bin"),
      readable: [home, process.execPath],
    };
  };
}
