import { fixedPolicy } from "../../proxy/live-policy.js";
import { replay } from "../../proxy/recording/replay.js";
import { replayLines } from "../../report/guard/replay.js";
import type { CliCommand } from "../command.js";
import { EXIT, type ExitCode } from "../exit-code.js";
import { among } from "../flag-values.js";
import { print, printDocument } from "../output.js";
import { readPolicyFlag } from "./follow-policy.js";

const FORMATS = ["text", "json"] as const;

const HELP = `
No model is called. The exit code is 1 if any decision would change, and 3 if
none would but a turn could not be compared.

Example:
  assay guard replay session.jsonl --policy stricter.yaml`;

export const command: CliCommand<{ policy?: string; format: (typeof FORMATS)[number] }> = {
  declare(declared): void {
    declared
      .description("Show what a policy would newly block or allow in a recording")
      .argument("<file>", "a recording that assay guard wrote with --record")
      .option("--policy <file>", "the policy to try, in place of the balanced preset")
      .option("--format <name>", FORMATS.join(" or "), among(FORMATS), "text")
      .addHelpText("after", HELP);
  },

  async run({ flags, operands: [file = ""] }): Promise<ExitCode> {
    const policy = fixedPolicy(await readPolicyFlag(flags.policy), [flags.policy]).current();
    const summary = await replay(file, policy);
    if (flags.format === "json") printDocument(`${JSON.stringify(summary, null, 2)}\n`);
    else print(...replayLines(summary));
    const { newly_blocked, newly_allowed, newly_flagged, no_longer_flagged } = summary;
    const changes = [newly_blocked, newly_allowed, newly_flagged, no_longer_flagged].flat();
    if (changes.length > 0) return EXIT.crossed;
    return summary.turns === 0 || summary.inexact_lines.length > 0 ? EXIT.unproven : EXIT.clean;
  },
};
