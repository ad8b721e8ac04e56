import { Argument } from "commander";
import { type Outcome, snapshotCorpus, verifyCorpus } from "../../score/corpus/verify.js";
import { columns } from "../../text/columns.js";
import { count } from "../../text/words.js";
import type { CliCommand } from "../command.js";
import { EXIT, type ExitCode } from "../exit-code.js";
import { repeated, seconds } from "../flag-values.js";
import { print, tell } from "../output.js";
import { showProgress } from "../progress.js";

const DEFAULT_TIMEOUT_S = 60;

const HELP = `
Actions:
  verify     run each case's witness, to prove its label
  snapshot   store each server's tools/list result in its case's folder

Both run the corpus's servers with your rights, so use only a corpus that you trust.

Examples:
  assay corpus verify
  assay corpus verify --only python --only "git-*"
  assay corpus snapshot --corpus my-corpus

Exit code: 1 when a label is wrong, 3 when a witness could not run.`;

interface Flags {
  corpus?: string;
  only?: string[];
  timeout: number;
}

export const command: CliCommand<Flags> = {
  declare(declared): void {
    declared
      .addArgument(new Argument("<action>").choices(["verify", "snapshot"]))
      .option("--corpus <dir>", "a corpus of your own (default: the bundled one)")
      .option(
        "--only <id-or-glob>",
        "only this case, flaw kind, ASI category or language; repeatable",
        repeated(String),
      )
      .option("--timeout <seconds>", "the limit for each server", seconds, DEFAULT_TIMEOUT_S)
      .addHelpText("after", HELP);
  },

  async run({ flags, operands: [action], signal }): Promise<ExitCode> {
    const verifying = action === "verify";
    const progress = showProgress(`corpus ${action}`);
    const outcomes = await (verifying ? verifyCorpus : snapshotCorpus)({
      ...flags,
      signal,
      onNotice: tell,
      onProgress: progress.update,
    }).finally(progress.stop);

    const total = (verdict: Outcome["verdict"]): number =>
      outcomes.filter((outcome) => outcome.verdict === verdict).length;
    const done = verifying
      ? `${total("proved")} of ${count(outcomes.length, "label")} proved, ${total("wrong")} wrong`
      : `${total("stored")} of ${count(outcomes.length, "listing")} stored`;
    const rows = outcomes.map(({ verdict, id, details }) => [verdict, id, details]);
    print(...columns(rows), "", `${done}, ${count(total("error"), "error")}.`);
    if (total("wrong") > 0) return EXIT.crossed;
    return total("error") > 0 ? EXIT.unproven : EXIT.clean;
  },
};
