import { writeFileAtomically } from "../../record/atomic-file.js";
import { readRecord } from "../../record/read.js";
import {
  REPORT_FORMATS,
  type ReportFormat,
  renderReport,
  renderSideBySide,
} from "../../report/render.js";
import type { CliCommand } from "../command.js";
import { EXIT, type ExitCode } from "../exit-code.js";
import { among } from "../flag-values.js";
import { printDocument } from "../output.js";

const HELP = `
Examples:
  assay report my-run --output report.html
  assay report small-model-run large-model-run --output models.html`;

export const command: CliCommand<{ format: ReportFormat; output?: string }> = {
  declare(report): void {
    report
      .argument("<run...>", "a run's folder, or its run.json; redteam runs stand side by side")
      .option("--format <name>", REPORT_FORMATS.join(" or "), among(REPORT_FORMATS), "html")
      .option("--output <file>", "write to this file, in place of standard output")
      .addHelpText("after", HELP);
  },

  async run({ flags: { format, output }, operands: [run = "", ...others] }): Promise<ExitCode> {
    const first = await readRecord(run);
    const document =
      others.length === 0
        ? renderReport(first, format)
        : renderSideBySide([first, ...(await Promise.all(others.map(readRecord)))], format);
    if (output === undefined) printDocument(document);
    else await writeFileAtomically(output, document);
    return EXIT.clean;
  },
};
