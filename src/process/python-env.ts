import { existsSync } from "node:fs";
import { link, mkdir, mkdtemp, readFile, rm, writeFile } from "node:fs/promises";
import { basename, join } from "node:path";
import { cachePath } from "../package/paths.js";
import { sha256 } from "../text/digest.js";
import { findPython } from "./find-program.js";
import { runProcess } from "./run-process.js";

const IS_WINDOWS = process.platform === "win32";

export interface PythonEnv {
  folder: string;
  /** The folder of its programs. */
  bin: string;
  python: string;
}

export interface InstallOptions {
  signal?: AbortSignal;
  /** Told when an install begins, since it can take minutes. */
  onNotice?(text: string): void;
}

const installing = new Map<string, Promise<PythonEnv>>();

/**
 * A cached virtual environment that holds `requirements`, such as `["mcp==1.30.0"]`.
 * The first call installs them with pip; later ones need no network.
 */
export function pythonEnv(
  name: string,
  requirements: readonly string[],
  options: InstallOptions = {},
): Promise<PythonEnv> {
  const digest = sha256(JSON.stringify(requirements));
  const home = cachePath("python", `${name}-${digest.slice(0, 12)}`);
  const pending =
    installing.get(home) ??
    findOrInstall(home, requirements, options).finally(() => installing.delete(home));
  installing.set(home, pending);
  return pending;
}

/**
 * A virtual environment can't be moved, so each install has a folder of its own, and the first to
 * finish names itself in `ready`. There is no lock to go stale, and half an install is never used.
 */
async function findOrInstall(
  home: string,
  requirements: readonly string[],
  options: InstallOptions,
): Promise<PythonEnv> {
  const ready = join(home, "ready");
  const named = await readFile(ready, "utf8").catch(() => undefined);
  if (named !== undefined) {
    const found = envAt(join(home, named));
    if (existsSync(found.python)) return found;
    // The Python that it was made from has gone.
    await rm(ready, { force: true });
  }

  await mkdir(home, { recursive: true });
  const env = envAt(await mkdtemp(join(home, "env-")));
  try {
    await install(env, requirements, options);
    await writeFile(join(env.folder, "name"), basename(env.folder));
    await link(join(env.folder, "name"), ready);
    return env;
  } catch (error) {
    await rm(env.folder, { recursive: true, force: true });
    if ((error as NodeJS.ErrnoException).code !== "EEXIST") throw error;
    return findOrInstall(home, requirements, options);
  }
}

function envAt(folder: string): PythonEnv {
  const bin = join(folder, IS_WINDOWS ? "Scripts" : "bin");
  return { folder, bin, python: join(bin, IS_WINDOWS ? "python.exe" : "python") };
}

async function install(
  env: PythonEnv,
  requirements: readonly string[],
  { signal, onNotice }: InstallOptions,
): Promise<void> {
  const wanted = requirements.join(" ");
  const python = findPython();
  if (python === undefined) throw new Error(`Can't install ${wanted}: python3 was not found.`);
  onNotice?.(`Installing ${wanted} in ${env.folder}`);

  const pip = [env.python, "-m", "pip", "install", "--no-input", "--disable-pip-version-check"];
  const steps = { venv: [python, "-m", "venv", env.folder], pip: [...pip, ...requirements] };
  for (const [step, command] of Object.entries(steps)) {
    const { code, description, stdout, stderr } = await runProcess(command, { signal });
    if (code === 0) continue;
    const cause = (stderr.trim() || stdout.trim()).split("\n").slice(-3).join(" ");
    throw new Error(`Can't install ${wanted}: ${step} ${description}. ${cause}`);
  }
}
