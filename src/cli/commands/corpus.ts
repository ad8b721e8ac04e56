import { Argument, Option } from "commander";
import { InputError } from "../../input/input-error.js";
import { verifyAdvisories } from "../../score/advisories/verify.js";
import type { Outcome } from "../../score/corpus/jobs.js";
import { snapshotCorpus, verifyCorpus } from "../../score/corpus/verify.js";
import { columns } from "../../text/columns.js";
import { count } from "../../text/words.js";
import type { CliCommand } from "../command.js";
import { type ReviewFlags, review } from "../corpus-review.js";
import { EXIT, type ExitCode } from "../exit-code.js";
import { repeated, seconds, wholeNumber } from "../flag-values.js";
import { print, tell } from "../output.js";
import { showProgress } from "../progress.js";

const DEFAULT_TIMEOUT_S = 60;

const HELP = `
Actions:
  verify     run each case's witness, to prove its label, and start each graded server
  snapshot   store each server's tools/list result in its case's folder
  review     write a fifth of the flaws as CSV for a second rater, or read the answers back

verify and snapshot run the corpus's servers with your rights, so use only a corpus that you trust.

Examples:
  assay corpus verify
  assay corpus verify --only layout-pickle --only "docs-*"
  assay corpus verify --advisories
  assay corpus snapshot --corpus my-corpus
  assay corpus review --output sheet.csv
  assay corpus review --ratings sheet.csv

Exit code: 1 when a label is wrong, 3 when a witness could not run or a review gives no kappa.`;

interface Flags extends ReviewFlags {
  advisories?: true | string;
  only?: string[];
  timeout?: number;
}

function refuseIdleFlags(action: string | undefined, flags: Flags): void {
  const idle: (keyof Flags)[] =
    action === "review" ? ["only", "timeout"] : ["output", "seed", "ratings"];
  if (action !== "verify") idle.push("advisories");
  const given = idle.find((name) => flags[name] !== undefined);
  if (given !== undefined) throw new InputError(`assay corpus ${action} takes no --${given}.`);
}

export const command: CliCommand<Flags> = {
  declare(declared): void {
    declared
      .addArgument(new Argument("<action>").choices(["verify", "snapshot", "review"]))
      .option("--corpus <dir>", "a corpus of your own (default: the bundled one)")
      .addOption(
        new Option(
          "--advisories [dir]",
          "verify: download and compare real advisories instead, and run nothing",
        ).conflicts(["corpus", "timeout"]),
      )
      .option(
        "--only <id-or-glob>",
        "only this case, flaw kind, ASI category or language, or 'graded'; repeatable",
        repeated(String),
      )
      .option(
        "--timeout <seconds>",
        `the limit for each server (default: ${DEFAULT_TIMEOUT_S})`,
        seconds,
      )
      .option("--output <file>", "review: write a blank sheet to this CSV file")
      .option(
        "--seed <n>",
        "review: decides the sample (default: 1)",
        wholeNumber(0, Number.MAX_SAFE_INTEGER),
      )
      .addOption(
        new Option("--ratings <file>", "review: compare a filled sheet with the labels").conflicts([
          "output",
          "seed",
        ]),
      )
      .addHelpText("after", HELP);
  },

  async run({ flags, operands: [action], signal }): Promise<ExitCode> {
    refuseIdleFlags(action, flags);
    if (action === "review") return review(flags);
    const verifying = action === "verify";
    const { advisories } = flags;
    const verify = advisories ? verifyAdvisories.bind(null, advisories) : verifyCorpus;
    const progress = showProgress(`corpus ${action}`);
    const outcomes = await (verifying ? verify : snapshotCorpus)({
      timeout: DEFAULT_TIMEOUT_S,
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
