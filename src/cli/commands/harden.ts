import { maskedDiff } from "../../harden/diff.js";
import { planHardening } from "../../harden/harden.js";
import { OPENCLAW_VERSION } from "../../harden/recipe.js";
import { saveChanges } from "../../harden/save.js";
import { revealControls } from "../../text/printable.js";
import { count } from "../../text/words.js";
import type { CliCommand } from "../command.js";
import { EXIT, type ExitCode } from "../exit-code.js";
import { print, printDocument, tell } from "../output.js";

const HELP = `
The recipe: no shell, process, browser or web tools, an exec policy that denies
everything, no elevation, and no insecure auth. The keys are OpenClaw ${OPENCLAW_VERSION}'s.

The exit code is 0 if the configuration is hardened, and 1 if it needs changes.

Examples:
  assay harden ~/.openclaw/openclaw.json
  assay harden ~/.openclaw/openclaw.json --write`;

export const command: CliCommand<{ write?: boolean }> = {
  declare(harden): void {
    harden
      .argument("<file>", "OpenClaw's main configuration file")
      .option("--write", "apply the change, and leave a backup of each changed file")
      .addHelpText("after", HELP);
  },

  async run({ flags: { write }, operands: [file = ""] }): Promise<ExitCode> {
    const { findings, changes, warnings } = planHardening(file);
    tell(...warnings.map((warning) => `warning: ${warning}`));
    if (warnings.length > 0) tell('hint: Run "openclaw config validate": it may refuse the file.');
    if (findings.length === 0) {
      print(`${file} is hardened.`);
      return EXIT.clean;
    }
    print(`${file} is not hardened: ${count(findings.length, "finding")}.`, "");
    print(...findings.map(({ at, rule, message }) => `${at.file}:${at.line}: ${rule}: ${message}`));
    printDocument(`\n${revealControls(changes.flatMap(maskedDiff).join("\n"))}\n\n`);
    if (!write) {
      print("Nothing was changed. Add --write to apply this.");
      return EXIT.crossed;
    }
    await saveChanges(changes, (path, backup) => print(`Wrote ${path}. Its backup is ${backup}.`));
    return EXIT.clean;
  },
};
