import { extname } from "node:path";
import { InputError } from "../../input/input-error.js";
import { writeFileAtomically } from "../../record/atomic-file.js";
import { readRecords } from "../../record/read.js";
import { locator, repositoryPath } from "../../report/formats/locate.js";
import type { Locate, Location } from "../../report/formats/sarif.js";
import { REPORT_FORMATS, type ReportFormat, renderReport } from "../../report/render.js";
import { quote } from "../../text/printable.js";
import type { CliCommand } from "../command.js";
import { EXIT, type ExitCode } from "../exit-code.js";
import { among } from "../flag-values.js";
import { printPieces, tell } from "../output.js";

const HELP = `
Examples:
  assay report my-run --output report.html
  assay report probe-run redteam-run --format md >> "$GITHUB_STEP_SUMMARY"
  assay report my-run --format sarif --location src/server.ts --output assay.sarif
  assay report my-run --format junit --output junit.xml
  assay report score-run --format csv --cases
  assay report small-model-run large-model-run --output models.html`;

interface Flags {
  format?: ReportFormat;
  output?: string;
  cases?: boolean;
  location?: string;
}

export const command: CliCommand<Flags> = {
  declare(report): void {
    report
      .argument("<run...>", "a run's folder, or its run.json; several make one report")
      .option(
        "--format <name>",
        `${REPORT_FORMATS.join(", ")} (default: html)`,
        among(REPORT_FORMATS),
      )
      .option("--output <file>", "write to this file, in place of standard output")
      .option("--cases", "csv: a score run's row for each case, in place of its scorecard")
      .option("--location <file[:line]>", "sarif: the repository's file to put every result in")
      .addHelpText("after", HELP);
  },

  async run({ flags, operands }): Promise<ExitCode> {
    const { format = "html", output, cases, location } = flags;
    if (cases && format !== "csv") throw new InputError("--cases needs --format csv.");
    if (location !== undefined && format !== "sarif") {
      throw new InputError("--location needs --format sarif.");
    }
    const locate = location === undefined ? locator(process.cwd()) : fixedAt(location);
    const document = renderReport(await readRecords(operands), { format, cases, locate });
    if (output === undefined) await printPieces(document);
    else await writeFileAtomically(output, document);
    if (output !== undefined && flags.format === undefined) warnOfExtension(output);
    return EXIT.clean;
  },
};

function fixedAt(location: string): Locate {
  const [, path = "", line = "1"] = /^(.*?)(?::([1-9]\d{0,8}))?$/s.exec(location) ?? [];
  const file = repositoryPath(process.cwd(), path);
  if (file === undefined) {
    throw new InputError(`--location ${quote(path)} is not a file of this repository.`, {
      hint: "Give one such as src/server.ts or src/server.ts:40.",
    });
  }
  return (): Location => ({ file, line: Number(line) });
}

/** The extension does not choose the format, since `--output x.json` has always written HTML. */
function warnOfExtension(output: string): void {
  const extension = extname(output).slice(1).toLowerCase().replace(/^xml$/, "junit");
  if (extension !== "html" && REPORT_FORMATS.some((format) => format === extension)) {
    tell(`warning: ${quote(output)} holds HTML. Did you mean to add --format ${extension}?`);
  }
}
