import { stripVTControlCharacters } from "node:util";
import { parseJson } from "../../text/json.js";
import { type Finding, MOST_FINDINGS, type Report } from "../scanner.js";
import { isSarif, readSarif } from "./sarif.js";
import { at, cwesOf, lineOf, textOf } from "./values.js";

const LINE_END = /\r\n?|\n/;
const OBJECT_LINE = /^\s*\{\s*(?:"|(?=\})).*\}\s*$/s;

/** Reads what a scanner printed: SARIF, or a finding a line. Other lines are logs. */
export function readOutput(stdout: string): Report {
  const text = stripVTControlCharacters(stdout).replace(/^\ufeff/, "");
  const findings: Finding[] = [];
  let hasSarif = false;
  for (const value of jsonValuesIn(text)) {
    hasSarif ||= isSarif(value);
    for (const finding of isSarif(value) ? readSarif(value) : asFinding(value))
      findings.push(finding);
    if (findings.length > MOST_FINDINGS) return { findings };
  }
  const understood = findings.length > 0 || hasSarif;
  const brokenLines = hasSarif ? 0 : text.split(LINE_END).filter(isBrokenFinding).length;
  return { findings, unread: !understood && text.trim() !== "", brokenLines };
}

/** A line that was meant as a finding, and would otherwise pass silently as a log. */
function isBrokenFinding(line: string): boolean {
  const meant = line.startsWith("{") && /"(?:file|tool)"\s*:/.test(line);
  return meant && asFinding(parseJson(line)).length === 0;
}

/** The JSON objects among lines of logs: each on one line, or indented over several. */
export function* jsonValuesIn(text: string): Generator<unknown> {
  const whole = parseJson(text);
  if (whole !== undefined) return yield whole;
  const lines = text.split(LINE_END);
  let opened: number | undefined;
  for (const [index, line] of lines.entries()) {
    const value = OBJECT_LINE.test(line) ? parseJson(line) : undefined;
    if (value !== undefined) yield value;
    else if (line.startsWith("{") || line === "[") opened = index;
    else if ((line.startsWith("}") || line === "]") && opened !== undefined) {
      yield parseJson(lines.slice(opened, index + 1).join("\n"));
      opened = undefined;
    }
  }
}

function asFinding(value: unknown): Finding[] {
  const message = at(value, "message");
  const file = textOf(at(value, "file"));
  const tool = textOf(at(value, "tool"));
  if (typeof message !== "string" || (file === undefined && tool === undefined)) return [];
  return [
    {
      message,
      file,
      tool,
      line: lineOf(at(value, "line")),
      rule: textOf(at(value, "rule")),
      severity: textOf(at(value, "severity")),
      cwes: cwesOf(at(value, "cwe")),
    },
  ];
}
