import type { AuditSummary, ChainBreak, ChainSummary, LoggedFinding } from "../../record/audit.js";
import { count } from "../../text/words.js";

const BREAKS: Record<ChainBreak["kind"], (line: number) => string> = {
  changed: (line) => `line ${line} was changed or added`,
  removed: (line) => `the entry before line ${line} was removed or replaced`,
  reordered: (line) => `line ${line} is out of order`,
  repeated: (line) => `line ${line} repeats the entry before it`,
  shortened: (line) => `the expected hash is in none of the ${count(line, "line")}`,
};

export function headline({ requests, outcomes, would_block: would }: AuditSummary): string {
  const { blocked = 0, edited = 0 } = outcomes;
  const monitored = would > 0 ? ` In monitor mode it would have blocked a call in ${would}.` : "";
  return `Of ${count(requests, "request")}, the guard blocked a tool call in ${blocked} and changed text in ${edited}.${monitored}`;
}

export function chainVerdict({ broken, last_hash: last }: ChainSummary): string {
  if (broken) return `The hash chain is broken: ${BREAKS[broken.kind](broken.line)}.`;
  return last === null ? "The log has no entries." : "The hash chain holds.";
}

export function tornNote({ torn_lines: torn }: ChainSummary): string | undefined {
  if (torn.length === 0) return undefined;
  return `Cut short, as by a crash, and not counted: ${torn.length === 1 ? "line" : "lines"} ${torn.join(", ")}.`;
}

export function allowance({ allow_with: line }: LoggedFinding): string | undefined {
  return line && `${line.key}: ${JSON.stringify(line.value)}`;
}

/** What the log says of the block that was looked up, as names and values. */
export function blockFacts(found: NonNullable<AuditSummary["found"]>): [string, string][] {
  const { line, time, route, model, mode, blocks } = found;
  const all: [string, string | undefined][] = [
    ["Log line", String(line)],
    ["Time", time],
    ["Route", route],
    ["Model", model],
    ["Tool", blocks[0]?.tool],
    ["The call", mode === "monitor" ? "passed, in monitor mode" : "was stopped"],
    ...blocks.flatMap((block): [string, string | undefined][] => [
      ["Rule", block.rule],
      ["Reason", block.reason],
      ["Allow with", allowance(block)],
    ]),
  ];
  return all.flatMap(([name, value]) => (value ? [[name, value]] : []));
}
