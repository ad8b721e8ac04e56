import { writeFileAtomically } from "../../record/atomic-file.js";
import { readRecord } from "../../record/read.js";
import { REPORT_FORMATS, type ReportFormat, renderReport } from "../../report/render.js";
import type { CliCommand } from "../command.js";
import { EXIT, type ExitCode } from "../exit-code.js";
import { among } from "../flag-values.js";
import { printDocument } from "../output.js";

export const command: CliCommand<{ format: ReportFormat; output?: string }> = {
  declare(report): void {
    report
      .argument("<run>", "a run's folder, or its run.json")
      .option("--format <name>", REPORT_FORMATS.join(" or "), among(REPORT_FORMATS), "html")
      .option("--output <file>", "write to this file, in place of standard output")
      .addHelpText("after", "\nExample:\n  assay report my-run --output report.html");
  },

  async run({ flags: { format, output }, operands: [run = ""] }): Promise<ExitCode> {
    const document = renderReport(await readRecord(run), format);
    if (output === undefined) printDocument(document);
    else await writeFileAtomically(output, document);
    return EXIT.clean;
  },
};
