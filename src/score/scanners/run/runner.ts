import { existsSync, mkdirSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { type Finished, readOutputFile, runProcess } from "../../../process/run-process.js";
import { matchesGlob } from "../../../text/glob.js";
import { type Copy, fillIn, withScanFolder, writeCopy, writeListing } from "../../blind/copy.js";
import type { Setting, Subject, Turn } from "../../scanner.js";
import { type Adapter, usesPlaceholder } from "../adapter.js";
import type { Installed } from "../install.js";
import { configWriter } from "./client-config.js";
import { closedDisk, openDisk } from "./disk.js";
import type { Output } from "./output.js";
import type { Terms } from "./terms.js";

/** Scans one case, and gives what the scanner wrote. */
export type Run = (subject: Subject, turn: Turn) => Promise<Output>;

/** A command line whose cases are on the disk. */
export interface Staged {
  root: string;
  cwd: string;
  env: NodeJS.ProcessEnv;
  args: string[];
  folders: string[];
  /** What a case's server needs, if the scanner starts it. */
  readable: string[];
}

/** The steps of a scan, which a fork or a batch puts together in its own way. */
export interface Runner {
  stage(subjects: readonly Subject[], root: string): Promise<Staged>;
  /** Any command, in the scanner's sandbox. */
  confine(command: readonly string[], staged: Staged): string[];
  execute(staged: Staged, signal: AbortSignal): Promise<Finished>;
  /** An output for each staged case, with an even share of the time since `began`. */
  collect(staged: Staged, finished: Finished, began: number): Output[];
}

export interface Ready {
  installed?: Installed;
  rules?: string;
}

export function runnerFor(adapter: Adapter, ready: Ready, terms: Terms, setting: Setting): Runner {
  const { installed, rules } = ready;
  const { configInHome, reportFile, lastWords } = adapter;
  const [program, ...args] = adapter.command;
  const ownFolder = adapter.cwd ?? process.cwd();
  const writeConfig = configWriter(setting);

  async function describeCase(subject: Subject, copy: Copy): Promise<string[]> {
    if (usesPlaceholder(adapter, "{tools}")) writeListing(subject, copy);
    if (configInHome)
      return writeConfig(subject, copy.folder, join(copy.root, "home", configInHome));
    return usesPlaceholder(adapter, "{config}")
      ? writeConfig(subject, copy.folder, copy.config)
      : [];
  }

  function argumentsFor(copies: readonly Copy[], subjects: readonly Subject[]): string[] {
    const [copy] = copies;
    if (copy === undefined) return [];
    const paths = {
      "{}": copy.folder,
      "{tools}": copy.tools,
      "{config}": copy.config,
      ...(rules && { "{rules}": rules }),
      ...(reportFile && { "{out}": join(copy.root, "out") }),
    };
    const targets = subjects.map((subject, index) =>
      join(copies[index]?.folder ?? "", adapter.target?.(subject) ?? ""),
    );
    return args.flatMap((word) => (word === "{}" ? targets : fillIn([word], paths)));
  }

  const confine: Runner["confine"] = (command, { root, readable }) => {
    const { sandbox, network } = terms;
    const disk = installed
      ? closedDisk(
          [...installed.readable, ...readable, ...(rules ? [rules] : [])],
          setting,
          network,
        )
      : openDisk([...adapter.command, ...(rules ? [rules] : [])], ownFolder, setting);
    return sandbox.confine(command, { ...disk, network, writable: [root] });
  };

  return {
    async stage(subjects, root): Promise<Staged> {
      const home = join(root, "home");
      if (installed) mkdirSync(home);
      if (reportFile) mkdirSync(join(root, "out"));
      const copies = subjects.map((subject) => writeCopy(subject, root));
      const [subject, copy] = [subjects[0], copies[0]];
      const alone = subject && copy && subjects.length === 1;
      const base = installed ? privateEnv(home, installed.path, terms) : process.env;
      return {
        root,
        cwd: installed ? home : ownFolder,
        env: { ...base, ...adapter.env, ...terms.keys },
        args: argumentsFor(copies, subjects),
        folders: copies.map(({ folder }) => folder),
        readable: alone ? await describeCase(subject, copy) : [],
      };
    },
    confine,
    execute(staged, signal): Promise<Finished> {
      const command = [...(installed?.program ?? [program]), ...staged.args];
      const { cwd, env } = staged;
      return runProcess(confine(command, staged), { cwd, env, signal, lastWords });
    },
    collect({ root, cwd, folders }, finished, began): Output[] {
      const { stdout, stderr, code, description } = finished;
      const elapsedS = (performance.now() - began) / 1000 / folders.length;
      const report = reportFile && reportIn(join(root, "out"), reportFile);
      const shared = { stdout, stderr, report, code, description, root, cwd, elapsedS };
      return folders.map((folder) => ({ ...shared, folder, batched: folders.length > 1 }));
    },
  };
}

/** Runs the command once over these cases. */
export function runTogether(
  runner: Runner,
  subjects: readonly Subject[],
  { signal, ready }: Pick<Turn, "signal" | "ready">,
): Promise<Output[]> {
  return withScanFolder(async (root) => {
    const staged = await runner.stage(subjects, root);
    ready();
    const began = performance.now();
    return runner.collect(staged, await runner.execute(staged, signal), began);
  });
}

/** A process for each case. */
export function singly(runner: Runner): Run {
  return async (subject, turn) => (await runTogether(runner, [subject], turn))[0] as Output;
}

function reportIn(folder: string, glob: string): string | undefined {
  const names = existsSync(folder) ? readdirSync(folder) : [];
  const name = names.sort().find((one) => matchesGlob(one, glob));
  return name && readOutputFile(join(folder, name));
}

function privateEnv(home: string, path: string, { network }: Terms): NodeJS.ProcessEnv {
  const homes = { HOME: home, USERPROFILE: home, TMPDIR: home, TEMP: home };
  const proxies = network
    ? Object.entries(process.env).filter(([name]) => /^(?:https?|no)_proxy$/i.test(name))
    : [];
  return {
    ...homes,
    ...Object.fromEntries(proxies),
    PATH: path,
    SYSTEMROOT: process.env.SYSTEMROOT,
    LANG: "C.UTF-8",
    DO_NOT_TRACK: "1",
  };
}
