import { existsSync } from "node:fs";
import { readFile, realpath, symlink } from "node:fs/promises";
import { dirname, join } from "node:path";
import { cachePath } from "../../package/paths.js";
import { findProgram } from "../../process/find-program.js";
import { type Commit, cargoCrate, gitCheckout } from "../../process/from-source.js";
import { npmPackage } from "../../process/npm-package.js";
import { type InstallOptions, pythonEnv } from "../../process/python-env.js";
import { sha256 } from "../../text/digest.js";
import { quote } from "../../text/printable.js";
import { at, textOf } from "../formats/values.js";

export interface Installed {
  /** The words that stand for the scanner's program. */
  program: string[];
  /** Its whole PATH, so that it can't take in the findings of other scanners. */
  path: string;
  /** What it needs to read, even in a hidden folder. */
  readable: string[];
  /** The interpreter of a program from PyPI. */
  python?: string;
  /** A digest of the versions that it got, where another install could have the same path. */
  dependencies?: string;
}

export interface Install {
  /** Why it can't be installed on this machine, where that is plain without trying. */
  obstacle?(): string | undefined;
  run(name: string, program: string, options: InstallOptions): Promise<Installed>;
}

/** Installs wheels only, since building from source would run the package's own code. */
export function fromPypi(...requirements: string[]): Install {
  return {
    async run(name, program, { signal, onNotice }): Promise<Installed> {
      const { folder, bin, python } = await pythonEnv(
        name,
        ["--only-binary=:all:", ...requirements],
        {
          signal,
          onNotice: () => onNotice?.(`Installing ${name} from PyPI in ${cachePath("python")}`),
        },
      );
      await lendUname(bin);
      const readable = await foldersOfPython(python);
      return {
        program: [programIn(bin, program)],
        path: bin,
        readable: [folder, ...readable],
        python,
      };
    },
  };
}

/** Semgrep stops at once without `uname`. A link that is already there is as good. */
async function lendUname(bin: string): Promise<void> {
  const uname = findProgram("uname");
  if (uname !== undefined) await symlink(uname, join(bin, "uname")).catch(() => {});
}

/** The folders that a virtual environment's interpreter reads. */
export async function foldersOfPython(python: string): Promise<string[]> {
  const config = await readFile(join(python, "../../pyvenv.cfg"), "utf8");
  const base = /^home = (.+)$/m.exec(config)?.[1] ?? [];
  return [python, await realpath(python)].map(dirname).concat(base).map(dirname);
}

/** Installs `name@version`, and any packages beside it, with install scripts off. */
export function fromNpm(wanted: string, ...beside: string[]): Install {
  const [packageName, version] = nameAndVersion(wanted);
  return {
    async run(name, program, options): Promise<Installed> {
      const digest = sha256([packageName, ...beside].join(" "));
      const plain = name === packageName && beside.length === 0;
      const folderName = plain ? name : `${name}-${digest.slice(0, 12)}`;
      const home = await npmPackage(folderName, packageName, version, { ...options, beside });
      const folder = join(home, "node_modules", packageName);
      const lock = join(home, "node_modules", ".package-lock.json");
      const bin = at(JSON.parse(await readFile(join(folder, "package.json"), "utf8")), "bin");
      const script = textOf(bin) ?? textOf(at(bin, program));
      if (script === undefined) throw noProgram(program);
      return {
        program: [process.execPath, join(folder, script)],
        path: join(home, "node_modules", ".bin"),
        readable: [home, process.execPath],
        dependencies: sha256(await readFile(lock).catch(() => "")),
      };
    },
  };
}

/** Builds `name@version` with the dependencies in its lock file. */
export function fromCargo(wanted: string): Install {
  const [crate, version] = nameAndVersion(wanted);
  return {
    obstacle: () =>
      existsSync(cachePath("cargo", `${crate}-${version}`)) || findProgram("cargo") !== undefined
        ? undefined
        : "It is built from source, and cargo was not found.",
    async run(_name, program, options): Promise<Installed> {
      const bin = join(await cargoCrate(crate, version, options), "bin");
      return { program: [programIn(bin, program)], path: bin, readable: [bin] };
    },
  };
}

/** Runs a module of a Python project that has no wheel from its `src`, without building it. */
export function fromPythonSource(source: Commit, module: string, ...wheels: string[]): Install {
  const start =
    "import runpy, sys; sys.path.insert(0, sys.argv.pop(1)); " +
    `runpy.run_module("${module}", run_name="__main__")`;
  return {
    async run(name, _program, options): Promise<Installed> {
      const code = join(await gitCheckout(name, source, options), "src");
      const { program, path, readable } = await fromPypi(...wheels).run(name, "python", options);
      return { program: [...program, "-c", start, code], path, readable: [...readable, code] };
    },
  };
}

function nameAndVersion(wanted: string): [name: string, version: string] {
  const sign = wanted.lastIndexOf("@");
  return [wanted.slice(0, sign), wanted.slice(sign + 1)];
}

function programIn(folder: string, program: string): string {
  const path = findProgram(join(folder, program));
  if (path === undefined) throw noProgram(program);
  return path;
}

function noProgram(program: string): Error {
  return new Error(`The install holds no program named ${quote(program)}.`);
}
