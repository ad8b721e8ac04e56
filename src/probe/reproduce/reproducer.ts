import { resolve } from "node:path";
import type { ProbeResult } from "../../record/probe.js";
import { DEFAULT_SEED } from "../../run/options.js";
import { shellWord } from "../../text/shell-word.js";
import type { Trial } from "../choice.js";
import type { ProbeOptions } from "../probe.js";
import type { Setting } from "../setting.js";
import type { Subject } from "../target-file/subject.js";
import { headerWord, inPlace, wordsOf } from "./address.js";
import { oneLiner } from "./one-liner.js";

/** A transcript holds no credential, so it can't say which caller such a check played. */
const PLAYS_A_CALLER = /credential|identit|token|jwt|auth|custom/;

/** Adds to a failure the commands that reproduce it. */
export type Reproduce = (result: ProbeResult, trial: Trial) => ProbeResult;

export function reproducer(subject: Subject, { mask }: Setting, options: ProbeOptions): Reproduce {
  const { url, command = [], headers = {}, seed = DEFAULT_SEED } = options;
  const path = (file: string): string => (options.cwd === undefined ? file : resolve(file));
  const flag = (name: string, value: string | number | undefined): string[] =>
    value === undefined ? [] : [name, shellWord(String(value))];

  function commandFor({ suite, check, number }: Trial): string {
    const line = [
      `assay probe ${suite.name}`,
      flag("--target", options.target && path(options.target)),
      url === undefined ? [] : ["--url", wordsOf([url], mask)],
      Object.entries(headers).map(([name, value]) => `--header ${headerWord(name, value, mask)}`),
      (suite.name === "custom" ? (options.checks ?? []) : []).flatMap((f) =>
        flag("--check", path(f)),
      ),
      flag("--baseline", options.baseline && path(options.baseline)),
      options.active ? "--active" : [],
      options.authorized ? "--authorized" : [],
      flag("--timeout", options.timeout),
      flag("--startup-timeout", options.startupTimeout),
      flag("--trials", number > 1 ? number : undefined),
      flag("--only", check.id),
      flag("--seed", seed),
      command.length === 0 ? [] : ["--", wordsOf(command, mask)],
    ];
    return inPlace(options, line.flat().join(" "), mask);
  }

  return (result, trial): ProbeResult => {
    if (result.verdict !== "fail") return result;
    const isPlain = !PLAYS_A_CALLER.test([trial.suite.name, ...trial.check.needs].join());
    const findings = result.findings.map((finding) => ({
      ...finding,
      replay: isPlain ? oneLiner(finding, result.transcript, subject.caller, mask) : undefined,
    }));
    return { ...result, reproduce: commandFor(trial), findings };
  };
}
