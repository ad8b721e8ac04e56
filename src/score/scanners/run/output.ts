import { resolve, sep } from "node:path";
import { z } from "zod";
import { maskSecrets } from "../../../secrets/mask.js";
import { FLAW_KINDS } from "../../../taxonomy/flaw-kinds.js";
import { matchesGlob } from "../../../text/glob.js";
import { quote } from "../../../text/printable.js";
import { pathOf, relocate, withoutCopyPath } from "../../formats/paths.js";
import { type Finding, MOST_FINDINGS, type Report, type Subject } from "../../scanner.js";
import { type Adapter, UnreadableReport } from "../adapter.js";

/** The levels of a scanner that declares none, and other words for them. */
export const USUAL_SEVERITIES = ["info", "low", "medium", "high", "critical"];
const USUAL_WORDS = new Map(Object.entries({ note: "low", warning: "medium", error: "high" }));

export const outputSchema = z.object({
  stdout: z.string(),
  stderr: z.string(),
  report: z.string().optional(),
  code: z.number().nullable(),
  description: z.string(),
  root: z.string(),
  cwd: z.string(),
  /** This case's copy. A batch's output speaks of the others too. */
  folder: z.string(),
  batched: z.boolean(),
  elapsedS: z.number(),
});

/** All that a scan left behind. Findings are read from this alone. */
export type Output = z.infer<typeof outputSchema>;

/** One case's findings, with its own paths, and with their kinds and levels. Throws on a crash. */
export function reportOf(adapter: Adapter, output: Output, { files }: Subject): Report {
  const { findings, ...rest } = readWhole(adapter, output);
  const own = output.batched
    ? findings.filter((one) => liesIn(output.folder, one, output))
    : findings;
  return {
    ...rest,
    findings: relocate(own, output, files).map((finding) => classified(finding, adapter)),
    elapsedS: output.elapsedS,
  };
}

/** Everything that the command reported. */
export function readWhole(adapter: Adapter, output: Output): Report {
  const text = adapter.reportFile === undefined ? output.stdout : output.report;
  if (text === undefined) throw crash(output, "wrote no report");
  try {
    const report = adapter.read(text, output.stdout);
    if (report.findings.length > MOST_FINDINGS) {
      throw new UnreadableReport(
        `reported more than ${MOST_FINDINGS.toLocaleString("en")} findings`,
      );
    }
    const finished = output.code === 0 || output.code === adapter.findingsCode;
    if (report.findings.length > 0 || finished) return report;
  } catch (error) {
    throw error instanceof UnreadableReport ? crash(output, error.message) : error;
  }
  throw crash(output, "reported no finding");
}

export function liesIn(folder: string, { file = "" }: Finding, { cwd, root }: Output): boolean {
  return [cwd, root].some((start) => (resolve(start, pathOf(file)) + sep).startsWith(folder + sep));
}

function classified(
  finding: Finding,
  { kinds = {}, kindsByMessage, severities }: Adapter,
): Finding {
  const { rule = "", message, cwes } = finding;
  const mapped = Object.entries(kinds)
    .filter(([glob]) => matchesGlob(kindsByMessage ? message : rule, glob))
    .slice(0, kindsByMessage ? undefined : 1)
    .flatMap(([, named]) => named);
  const said = finding.severity?.toLowerCase() ?? "";
  const level = severities
    ? severities.findIndex((name) => name.toLowerCase() === said)
    : USUAL_SEVERITIES.indexOf(USUAL_WORDS.get(said) ?? said);
  return {
    ...finding,
    level: Math.max(level, 0) + 1,
    cwes: [...cwes, ...mapped.map((kind) => FLAW_KINDS[kind].cwes[0])],
  };
}

/** The error for a scan that gave no result, with the scanner's last words. */
function crash(output: Output, fault: string): Error {
  const lastLines = output.stderr.trim().split("\n").slice(-12).join("\n");
  const said = maskSecrets(withoutCopyPath(lastLines, output)).slice(-600);
  const words = said && ` ${quote(said, 700)}`;
  return new Error(`The scanner ${output.description} and ${fault}.${words}`);
}
