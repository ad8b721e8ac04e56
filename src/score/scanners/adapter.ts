import { existsSync, realpathSync } from "node:fs";
import { mkdir } from "node:fs/promises";
import { homedir } from "node:os";
import { dirname, join, sep } from "node:path";
import { packagePath } from "../../package/paths.js";
import { runProcess } from "../../process/run-process.js";
import { type Confinement, findSandbox } from "../../process/sandbox.js";
import { messageOf } from "../../text/words.js";
import { copiesFolder, fillIn, withCopy } from "../blind/copy.js";
import { jsonValuesIn } from "../formats/output.js";
import { relocate } from "../formats/paths.js";
import type { Claims, Finding, Scan, Scanner, Setting } from "../scanner.js";
import { crash } from "./crash.js";
import type { Install, Installed } from "./install.js";

/** How to install, run and read a third party's scanner. */
export interface Adapter {
  name: string;
  version: string;
  description: string;
  claims: Claims;
  install: Install;
  /** Its program's name and arguments, with `{}` for the case's folder or `{tools}`. */
  command: [string, ...string[]];
  /** Switches for telemetry and the like. */
  env?: Record<string, string>;
  /** The findings in the JSON that it printed. Throws if that is not a finished scan's report. */
  read(output: unknown): Finding[];
}

export function adapted(adapter: Adapter): Scanner {
  const { name, version, description, claims, command, env = {} } = adapter;
  return {
    name,
    version,
    origin: "third-party",
    description,
    claims,
    command: [...Object.entries(env).map((pair) => pair.join("=")), ...command],
    prepare: (setting) => prepare(adapter, setting),
  };
}

async function prepare(adapter: Adapter, setting: Setting): Promise<Scan> {
  const [program, ...args] = adapter.command;
  const installed = await adapter.install(adapter.name, program, setting);
  const sandbox = await findSandbox();
  const view = viewOfDisk(installed, setting);
  return (subject, signal, ready) =>
    withCopy(subject, async (copy) => {
      const home = join(copy.root, "home");
      await mkdir(home);
      const env = { ...privateEnv(home), PATH: installed.path, ...adapter.env };
      const command = [...installed.program, ...fillIn(args, copy)];
      const confined = sandbox.confine(command, { ...view, writable: [copy.root] });
      ready();
      const finished = await runProcess(confined, { cwd: home, env, signal });
      try {
        const findings = adapter.read(jsonValuesIn(finished.stdout).at(-1));
        if (findings.length === 0 && finished.code !== 0) throw new Error("reported no finding");
        return { findings: relocate(findings, copy, subject.files) };
      } catch (error) {
        throw crash(finished, copy, messageOf(error));
      }
    });
}

function privateEnv(home: string): NodeJS.ProcessEnv {
  const homes = { HOME: home, USERPROFILE: home, TMPDIR: home, TEMP: home };
  return { ...homes, SYSTEMROOT: process.env.SYSTEMROOT, LANG: "C.UTF-8", DO_NOT_TRACK: "1" };
}

/** Hides the labels, the user's home and other scans, and shows again only the scanner's own. */
function viewOfDisk(installed: Installed, setting: Setting): Omit<Confinement, "writable"> {
  const hidden = [homedir(), copiesFolder(), packagePath(), ...setting.hidden]
    .filter(existsSync)
    .map((folder) => realpathSync(folder))
    .filter((folder) => folder !== dirname(folder));
  const readable = installed.readable.filter(
    (path) => !hidden.some((folder) => join(folder, sep).startsWith(join(path, sep))),
  );
  return { hidden, readable };
}

/** The list of findings in a report. Its absence is a crash, and never a clean case. */
export function requireList(value: unknown): unknown[] {
  if (Array.isArray(value)) return value;
  throw new Error("printed no report");
}
