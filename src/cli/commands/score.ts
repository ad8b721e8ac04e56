import type { ScoreRecord } from "../../record/score.js";
import { scoreView } from "../../report/score/view.js";
import { SCANNERS } from "../../score/scanners/list.js";
import { score } from "../../score/score.js";
import { columns } from "../../text/columns.js";
import type { CliCommand } from "../command.js";
import { conductRun } from "../conduct-run.js";
import { EXIT, type ExitCode } from "../exit-code.js";
import { repeated, wholeNumber } from "../flag-values.js";
import { tell } from "../output.js";
import { declareRunFlags, type RunFlags } from "../run-flags.js";

interface Flags extends RunFlags {
  scanner?: string[];
  corpus?: string;
  trials: number;
}

const HELP = `
Scanners (a third party's is installed in your cache on first use):
${columns(SCANNERS.map(({ name, description }) => ["", name, description])).join("\n")}

A scanner of your own follows "--", and runs once a case. {} is the case's folder, {tools} a file
of its tools/list result, and {config} a client configuration that starts it. It prints SARIF
2.1.0, or one finding a line:
  {"file": "src/server.ts", "line": 14, "cwe": "CWE-78", "message": "..."}

Examples:
  assay score                                  the built-in baselines; installs nothing
  assay score --scanner bandit --scanner agent-audit
  assay score --scanner all
  assay score --trials 3 -- ./my-scanner --sarif {}`;

export const command: CliCommand<Flags> = {
  takesProgram: true,

  declare(declared): void {
    declared
      .usage("[options] [-- command...]")
      .option("--scanner <name>", 'a scanner to score, or "all"; repeatable', repeated(String))
      .option("--corpus <dir>", "a corpus of your own (default: the bundled one)")
      .option("--trials <n>", "scans of each case; the majority decides", wholeNumber(1, 100), 1)
      .addHelpText("after", HELP);
    declareRunFlags(declared);
  },

  async run({ flags, trailing, signal }): Promise<ExitCode> {
    const { scanner: scanners, corpus, trials } = flags;
    const code = await conductRun(
      {
        kind: "score",
        view: scoreView,
        start: (options) => score({ ...options, scanners, corpus, trials, command: trailing }),
        exitCode,
      },
      { flags, signal },
    );
    if (scanners === undefined && trailing.length === 0) {
      tell("To score real scanners, add --scanner all, or name some: see assay score --help.");
    }
    return code;
  },
};

function exitCode({ results }: ScoreRecord): ExitCode {
  const measured = results.length > 0 && results.every(({ outcome }) => outcome !== "error");
  return measured ? EXIT.clean : EXIT.unproven;
}
