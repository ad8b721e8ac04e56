import { writeFile } from "node:fs/promises";
import { InputError } from "../../input/input-error.js";
import { findProgram } from "../../process/find-program.js";
import { runProcess } from "../../process/run-process.js";
import { quote } from "../../text/printable.js";
import { messageOf } from "../../text/words.js";
import { type Copy, fillIn, withCopy } from "../blind/copy.js";
import { caseLaunch } from "../corpus/launch.js";
import { readOutput } from "../formats/output.js";
import { relocate } from "../formats/paths.js";
import type { Scan, Scanner, Setting, Subject } from "../scanner.js";
import { crash } from "./crash.js";

/** The user's own command. It keeps their environment, network and working folder. */
export function customScanner(given: readonly string[]): Scanner {
  const [program = "", ...args] = given;
  if (findProgram(program) === undefined) {
    throw new InputError(`The program ${quote(program, 1000)} was not found, or can't be run.`, {
      hint: 'Give the program and its arguments as separate words after "--". No shell is used.',
    });
  }
  const placed = args.some((word) => /\{(?:tools|config)?\}/.test(word));
  const command = placed ? [...given] : [...given, "{}"];
  return {
    name: "custom",
    version: "unknown",
    origin: "custom",
    description: "A scanner given as a command.",
    claims: null,
    command,
    prepare: async (setting): Promise<Scan> => scanWith(command, setting),
  };
}

function scanWith(command: readonly string[], setting: Setting): Scan {
  const wantsConfig = command.some((word) => word.includes("{config}"));
  const writeConfig = configWriter(setting);
  return (subject, signal, ready) =>
    withCopy(subject, async (copy) => {
      if (wantsConfig) await writeConfig(subject, copy);
      ready();
      const finished = await runProcess(fillIn(command, copy), { signal });
      const { findings, ...rest } = readOutput(finished.stdout);
      if (findings.length === 0 && finished.code !== 0) {
        throw crash(finished, copy, "reported no finding");
      }
      return { findings: relocate(findings, copy, subject.files), ...rest };
    });
}

/** A language whose runtime failed to install is not tried again for each of its cases. */
function configWriter(setting: Setting): (subject: Subject, copy: Copy) => Promise<void> {
  const failures = new Map<string, unknown>();
  return async (subject, { folder, config }) => {
    if (failures.has(subject.language)) throw failures.get(subject.language);
    const server = await caseLaunch(subject, folder, setting).catch((error: unknown) => {
      if (!failures.has(subject.language)) setting.onNotice?.(`warning: ${messageOf(error)}`);
      failures.set(subject.language, error);
      throw error;
    });
    await writeFile(config, `${JSON.stringify({ mcpServers: { server } }, null, 2)}\n`);
  };
}
