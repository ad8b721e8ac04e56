import { InvalidArgumentError } from "commander";
import { InputError } from "../../input/input-error.js";
import { type AuditQuery, summariseAudit } from "../../proxy/audit/summarise.js";
import { writeFileAtomically } from "../../record/atomic-file.js";
import type { AuditSummary } from "../../record/audit.js";
import { auditView } from "../../report/guard/view.js";
import { printable, quote } from "../../text/printable.js";
import type { CliCommand } from "../command.js";
import { EXIT, type ExitCode } from "../exit-code.js";
import { among } from "../flag-values.js";
import { requireApart } from "../guard/own-files.js";
import { printDocument, tell } from "../output.js";

const FORMATS = ["text", "json", "html"] as const;

interface Flags extends AuditQuery {
  format: (typeof FORMATS)[number];
  output?: string;
}

const HELP = `
The exit code is 1 if a line was changed, removed or reordered.

Examples:
  assay audit audit.jsonl
  assay audit audit.jsonl --block 3f9a1c07be52
  assay audit audit.jsonl --format html --output audit.html`;

export const command: CliCommand<Flags> = {
  declare(audit): void {
    audit
      .argument("<file>", "a log that assay guard wrote with --audit")
      .option("--block <id>", "show the block with this id", (id) => id.trim().toLowerCase())
      .option("--expect <hash>", "a last hash kept from before, which must still be there", digest)
      .option("--format <name>", FORMATS.join(", "), among(FORMATS), "text")
      .option("--output <file>", "write to this file, in place of standard output")
      .addHelpText("after", HELP);
  },

  async run({ flags: { format, output, ...query }, operands: [file = ""] }): Promise<ExitCode> {
    requireApart({ "the log": file, "--output": output });
    const summary = await summariseAudit(file, query);
    if (query.block !== undefined && summary.found === undefined) {
      const message = `The log has no block ${quote(query.block)}.`;
      if (summary.chain.intact) throw new InputError(message, { at: { file } });
      tell(`warning: ${message}`);
    }
    const document = render(summary, format);
    if (output === undefined) printDocument(document);
    else await writeFileAtomically(output, document);
    return summary.chain.intact ? EXIT.clean : EXIT.crossed;
  },
};

function render(summary: AuditSummary, format: Flags["format"]): string {
  if (format === "html") return auditView.page(summary);
  if (format === "json") return `${JSON.stringify(summary, null, 2)}\n`;
  return `${auditView.lines(summary).map(printable).join("\n")}\n`;
}

function digest(text: string): string {
  if (/^[\da-f]{64}$/i.test(text)) return text.toLowerCase();
  throw new InvalidArgumentError("Give the 64 hex digits of an entry's hash.");
}
