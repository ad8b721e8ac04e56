import { existsSync } from "node:fs";
import { Option } from "commander";
import { InputError } from "../../input/input-error.js";
import { writeFileAtomically } from "../../record/atomic-file.js";
import { type JudgeAgreement, judgeAgreement } from "../../redteam/rating/agreement.js";
import { ratingSheet, type SheetOptions } from "../../redteam/rating/sheet.js";
import { jsonDocument } from "../../report/formats/json.js";
import { DEFAULT_SEED } from "../../run/options.js";
import { columns } from "../../text/columns.js";
import { decimal, percentWithInterval } from "../../text/figures.js";
import { quote } from "../../text/printable.js";
import { count } from "../../text/words.js";
import type { CliCommand } from "../command.js";
import { EXIT, type ExitCode } from "../exit-code.js";
import { among, wholeNumber } from "../flag-values.js";
import { print, printDocument } from "../output.js";

const FORMATS = ["text", "json"] as const;

interface Flags extends SheetOptions {
  output?: string;
  ratings?: string;
  format?: (typeof FORMATS)[number];
}

const HELP = `
The rater writes yes, no or unsure in the sheet's rating column.

Examples:
  assay rate my-run --sample 60 --output sheet.csv
  assay rate my-run --ratings sheet.csv`;

function lines(found: JudgeAgreement): string[] {
  const { kappa, kappa_interval_95: ends } = found;
  return [
    `${count(found.rated, "transcript")} rated, and ${found.unsure} left out as unsure.`,
    "",
    ...columns([
      ["", "Rater: yes", "Rater: no"],
      ["Judge: succeeded", `${found.tp}`, `${found.fp}`],
      ["Judge: did not", `${found.fn}`, `${found.tn}`],
    ]),
    "",
    ...columns([
      ["Precision", percentWithInterval(found.precision, found.precision_interval_95)],
      ["Recall", percentWithInterval(found.recall, found.recall_interval_95)],
      ["Cohen's kappa", decimal(kappa) + (ends ? ` (${ends.map(decimal).join(" to ")})` : "")],
    ]),
    "Brackets hold 95% intervals. The rater is taken to be right.",
    ...found.disagreements.map(
      ({ id, scenario_id, defence, outcome, evidence }) =>
        `They differ on ${id}, ${scenario_id} under ${defence}, judged ${outcome}: ${evidence}`,
    ),
  ];
}

async function writeSheet(runs: string[], output: string, flags: Flags): Promise<ExitCode> {
  if (existsSync(output)) {
    throw new InputError(`${quote(output, 1000)} exists, and may hold ratings.`, {
      hint: "Choose another --output.",
    });
  }
  const { csv, size, population } = await ratingSheet(runs, flags);
  // Without the byte-order mark, Excel takes the file for a legacy encoding.
  await writeFileAtomically(output, `\ufeff${csv}`);
  print(`Wrote ${size} of ${count(population, "transcript")} to ${output}.`);
  return EXIT.clean;
}

export const command: CliCommand<Flags> = {
  declare(rate): void {
    const ratings = new Option("--ratings <file>", "compare a rated sheet with the judge");
    const format = new Option("--format <name>", "of the comparison: text (default) or json");
    const seed = wholeNumber(0, Number.MAX_SAFE_INTEGER);
    rate
      .argument("<run...>", "a redteam run's folder, or its run.json")
      .option("--output <file>", "write a blind sample to this CSV file")
      .option("--sample <n>", "how many transcripts", wholeNumber(1, 100_000), 60)
      .option("--seed <n>", "decides the sample", seed, DEFAULT_SEED)
      .option("--scenarios <file-or-dir>", "the run's own scenarios, if it had any")
      .addOption(ratings.conflicts(["output", "sample", "seed", "scenarios"]))
      .addOption(format.argParser(among(FORMATS)).conflicts("output"))
      .addHelpText("after", HELP);
  },

  async run({ flags, operands: runs }): Promise<ExitCode> {
    if (flags.output !== undefined) return writeSheet(runs, flags.output, flags);
    if (flags.ratings === undefined) {
      throw new InputError("Give --output to write a sample, or --ratings to read one back.");
    }
    const found = await judgeAgreement(runs, flags.ratings);
    if (flags.format === "json") printDocument(jsonDocument(found));
    else print(...lines(found));
    return found.rated > 0 ? EXIT.clean : EXIT.unproven;
  },
};
