import { mkdir, mkdtemp, readdir, readFile, rename, rm, stat } from "node:fs/promises";
import { join } from "node:path";
import { MEGABYTE } from "../../input/bounded.js";
import { cachePath } from "../../package/paths.js";
import { findPython } from "../../process/find-program.js";
import type { InstallOptions } from "../../process/python-env.js";
import { runProcess } from "../../process/run-process.js";
import { maskSecrets } from "../../secrets/mask.js";
import { sha256 } from "../../text/digest.js";
import { messageOf } from "../../text/words.js";
import type { Advisory, Side } from "./advisory.js";
import { ARCHIVE_LIMIT_MB, type Unpacked, unpackTarball, unpackWheel } from "./archive.js";

const DOWNLOAD_TIMEOUT_S = 600;

/** The registry gave an archive other than the labelled one. */
export class WrongDigest extends Error {}

const downloading = new Map<string, Promise<Buffer>>();

export function archivesFolder(): string {
  return cachePath("advisories");
}

/** The files of one version of a package. Only the first call needs the network. */
export async function releaseFiles(
  advisory: Advisory,
  side: Side,
  options: InstallOptions,
): Promise<Unpacked> {
  const home = join(archivesFolder(), advisory[side].sha256);
  const pending =
    downloading.get(home) ??
    findOrDownload(home, advisory, side, options).finally(() => downloading.delete(home));
  downloading.set(home, pending);
  const archive = await pending;
  try {
    return advisory.registry === "npm" ? unpackTarball(archive) : unpackWheel(archive);
  } catch (error) {
    throw new Error(`Can't unpack ${specOf(advisory, side)}. ${messageOf(error)}`);
  }
}

async function findOrDownload(
  home: string,
  advisory: Advisory,
  side: Side,
  options: InstallOptions,
): Promise<Buffer> {
  const labelled = advisory[side].sha256;
  const cached = await readFile(home).catch(() => undefined);
  if (cached !== undefined && sha256(cached) === labelled) return cached;

  await mkdir(archivesFolder(), { recursive: true });
  const draft = await mkdtemp(`${home}-`);
  try {
    const spec = specOf(advisory, side);
    const file = await download(advisory.registry, spec, draft, options);
    if ((await stat(file)).size > ARCHIVE_LIMIT_MB * MEGABYTE) {
      throw new Error(`${spec} is larger than the limit of ${ARCHIVE_LIMIT_MB} MB.`);
    }
    const archive = await readFile(file);
    const found = sha256(archive);
    if (found !== labelled) throw new WrongDigest(`${spec} has SHA-256 ${found}, not ${labelled}.`);
    await rename(file, home);
    return archive;
  } finally {
    await rm(draft, { recursive: true, force: true });
  }
}

async function download(
  registry: Advisory["registry"],
  spec: string,
  folder: string,
  { signal, onNotice }: InstallOptions,
): Promise<string> {
  onNotice?.(`Downloading ${spec}`);
  const limit = AbortSignal.timeout(DOWNLOAD_TIMEOUT_S * 1000);
  const isNpm = registry === "npm";
  const { code, description, stderr } = await runProcess(
    isNpm ? npmCommand(spec, folder) : pipCommand(spec, folder),
    // npm reads a project's settings where it runs, and Python would import a `pip.py` there.
    {
      cwd: isNpm ? undefined : folder,
      signal: AbortSignal.any(signal ? [signal, limit] : [limit]),
    },
  ).catch((error: unknown) => {
    throw new Error(`Can't download ${spec}: ${messageOf(error)}`);
  });
  const [name] = await readdir(folder);
  if (code === 0 && name !== undefined) return join(folder, name);
  const lines = stderr.trim().split("\n");
  const cause = maskSecrets((isNpm ? lines.slice(0, 2) : lines.slice(-1)).join(" "));
  throw new Error(`Can't download ${spec}: ${isNpm ? "npm" : "pip"} ${description}. ${cause}`);
}

function npmCommand(spec: string, folder: string): string[] {
  return [
    "npm",
    "pack",
    "--ignore-scripts",
    "--loglevel=error",
    "--pack-destination",
    folder,
    spec,
  ];
}

/** Only a wheel will do, since pip runs a source archive's code to learn its name. */
function pipCommand(spec: string, folder: string): string[] {
  const python = findPython() ?? "python3";
  return [
    ...[python, "-m", "pip", "download", "--no-deps", "--only-binary=:all:"],
    ...["--ignore-requires-python", "--no-input", "--disable-pip-version-check", "--quiet"],
    ...["--dest", folder, spec],
  ];
}

function specOf(advisory: Advisory, side: Side): string {
  return `${advisory.package}${advisory.registry === "npm" ? "@" : "=="}${advisory[side].version}`;
}
