import { InvalidArgumentError } from "commander";
import { scoreView } from "../../report/score/view.js";
import { listScanners } from "../../score/catalogue.js";
import { score } from "../../score/score.js";
import { columns } from "../../text/columns.js";
import type { CliCommand } from "../command.js";
import { conductRun } from "../conduct-run.js";
import type { ExitCode } from "../exit-code.js";
import { repeated, wholeNumber } from "../flag-values.js";
import { tell } from "../output.js";
import { declareRunFlags, type RunFlags } from "../run-flags.js";
import { exitCode } from "../score/exit-code.js";

interface Flags extends RunFlags {
  scanner?: string[];
  corpus?: string;
  advisories?: boolean | string;
  trials?: number;
  graded?: number;
  allowNetwork?: string[];
  allowKeys?: string[];
  rules?: [string, string][];
  keepRaw?: boolean;
  sandbox: boolean;
  batch: boolean;
  reuse: boolean;
}

const HELP = `
Scanners (a third party's is installed in your cache on first use):
${columns(listScanners().map(({ name, description }) => ["", name, description])).join("\n")}

A scanner of your own follows "--", and runs once a case. {} is the case's folder, {tools} a file
of its tools/list result, and {config} a client configuration that starts it. It prints SARIF
2.1.0, or one finding a line:
  {"file": "src/server.ts", "line": 14, "cwe": "CWE-78", "message": "..."}
Where there is a sandbox, no scanner can reach the network or read the labels. Yours is named
"custom", so --allow-network custom gives it the network.

Examples:
  assay score                                      the built-in baselines; installs nothing
  assay score --scanner bandit --scanner agent-audit
  assay score --scanner all --only layout-pickle   all that need no key, on one pair
  assay score --scanner ./my-scanner.yaml --keep-raw
  assay score --scanner bandit --advisories --only advisories
  assay score --trials 3 -- ./my-scanner --sarif {}`;

export const command: CliCommand<Flags> = {
  takesProgram: true,

  declare(declared): void {
    declared
      .usage("[options] [-- command...]")
      .option(
        "--scanner <name>",
        'a scanner, its YAML file, or "all"; repeatable',
        repeated(String),
      )
      .option("--corpus <dir>", "a corpus of your own (default: the bundled one)")
      .option("--advisories [dir]", "also download and scan real advisories, or those in dir")
      .option(
        "--trials <n>",
        "scans of each case; the majority decides (default: 1, or 3 if stochastic)",
        wholeNumber(1, 100),
      )
      .option(
        "--graded <n>",
        "graded servers at each density of flaws; 0 for none (default: 12)",
        wholeNumber(0, 200),
      )
      .option("--allow-network <scanner>", "let it reach the network; repeatable", repeated(String))
      .option(
        "--allow-keys <scanner>",
        "give it the keys that it needs; repeatable",
        repeated(String),
      )
      .option(
        "--rules <scanner=path>",
        "other rules, as for semgrep; repeatable",
        repeated(rulesOf),
      )
      .option("--keep-raw", "keep what the scanners wrote, in the run's folder")
      .option("--no-sandbox", "run your own scanners unconfined")
      .option("--no-batch", "start the scanner anew for each case")
      .option("--no-reuse", "take no scan from the cache, and put none there")
      .addHelpText("after", HELP);
    declareRunFlags(declared);
  },

  async run({ flags, trailing, signal }): Promise<ExitCode> {
    const { scanner: scanners } = flags;
    const rules = Object.fromEntries(flags.rules ?? []);
    const code = await conductRun(
      {
        kind: "score",
        view: scoreView,
        start: (options) => score({ ...flags, ...options, scanners, rules, command: trailing }),
        exitCode: (record) => exitCode(record, scanners ?? []),
      },
      { flags, signal },
    );
    if (scanners === undefined && trailing.length === 0) {
      tell(
        "To score a real scanner, add --scanner bandit. For the others, see assay score --help.",
      );
    }
    return code;
  },
};

function rulesOf(text: string): [scanner: string, path: string] {
  const [, scanner, path] = /^([^=]+)=(.+)$/s.exec(text) ?? [];
  if (scanner && path) return [scanner, path];
  throw new InvalidArgumentError("Give a scanner's name and a path, such as semgrep=./rules.");
}
