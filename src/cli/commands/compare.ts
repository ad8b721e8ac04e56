import { compare } from "../../compare/compare.js";
import { comparisonLines, comparisonMarkdown } from "../../report/compare/view.js";
import { jsonDocument } from "../../report/formats/json.js";
import type { CliCommand } from "../command.js";
import { EXIT, type ExitCode } from "../exit-code.js";
import { among } from "../flag-values.js";
import { print, printDocument, tell } from "../output.js";

const FORMATS = ["text", "md", "json"] as const;

const HELP = `
Examples:
  assay compare main-run branch-run
  assay compare main-run branch-run --accepted accepted.yaml --format md

Exit codes: 0 no regression, 1 a regression, 2 wrong input, 3 the later run proves too little.`;

interface Flags {
  accepted?: string;
  shared?: boolean;
  format: (typeof FORMATS)[number];
}

export const command: CliCommand<Flags> = {
  declare(declared): void {
    declared
      .argument("<before>", "the earlier run's folder, or its run.json")
      .argument("<after>", "the later run's")
      .option("--accepted <file>", "findings that are no regression until they expire")
      .option("--shared", "compare only what both runs have, even across protocol versions")
      .option("--format <name>", FORMATS.join(", "), among(FORMATS), "text")
      .addHelpText("after", HELP);
  },

  async run({ flags, operands: [before = "", after = ""] }): Promise<ExitCode> {
    const comparison = await compare({ ...flags, before, after });
    tell(...comparison.warnings.map((warning) => `warning: ${warning}`));
    if (flags.format === "text") print(...comparisonLines(comparison));
    else if (flags.format === "md") printDocument(comparisonMarkdown(comparison));
    else printDocument(jsonDocument(comparison));
    if (comparison.regressed) return EXIT.crossed;
    return comparison.unproved === null ? EXIT.clean : EXIT.unproven;
  },
};
