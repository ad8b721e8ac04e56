import { fileLines } from "../../input/file-lines.js";
import { InputError, type Place } from "../../input/input-error.js";
import { validate } from "../../input/validate.js";
import {
  AUDIT_FORMAT,
  type AuditEntry,
  type AuditSummary,
  auditEntrySchema,
  type RuleSummary,
} from "../../record/audit.js";
import { isObject, parseJson } from "../../text/json.js";
import { Chain, trueHashOf } from "./chain.js";

const MOST_EXAMPLES = 20;
/** Of rules and of error codes. The guard has a few dozen, and a policy adds its own. */
const MOST_NAMES = 10_000;

type Totals = Omit<AuditSummary, "errors" | "rules" | "chain">;

export interface AuditQuery {
  /** The id of a block to look up. */
  block?: string;
  /** A hash that the log once ended with. */
  expect?: string;
}

/** Reads a log once, a line at a time. A line whose hash is wrong is not counted. */
export async function summariseAudit(file: string, query: AuditQuery = {}): Promise<AuditSummary> {
  const chain = new Chain(query.expect);
  const rules = new Map<string, RuleSummary>();
  const errors = new Map<string, number>();
  const summary: Totals = {
    format: AUDIT_FORMAT,
    requests: 0,
    from: null,
    to: null,
    outcomes: {},
    would_block: 0,
  };
  let lastLine = 0;
  let isLog = false;
  for await (const { line, text } of fileLines(file)) {
    lastLine = line;
    const value = parseJson(text);
    const hash = trueHashOf(text);
    isLog ||= text.includes('"outcome"') && text.includes('"prev"');
    if (hash === undefined || !isObject(value)) {
      chain.other(line, text, value !== undefined);
      continue;
    }
    chain.entry(line, hash, value.prev);
    const entry = readEntry(value, { file, line });
    tally(summary, entry);
    tallyRules(rules, entry, line);
    if (entry.error) errors.set(entry.error.code, (errors.get(entry.error.code) ?? 0) + 1);
    if (rules.size + errors.size > MOST_NAMES) {
      const message = `The log is past the limit of ${MOST_NAMES} different rules and errors.`;
      throw new InputError(message, { at: { file, line } });
    }
    const blocks = entry.blocks.filter(({ id }) => id === query.block);
    if (blocks.length > 0) summary.found ??= { line, ...entry, blocks };
  }
  const checked = chain.summary(lastLine);
  if (!isLog && checked.broken?.kind === "changed") {
    const hint = "Give the file that assay guard wrote with --audit, in UTF-8.";
    throw new InputError("The file is not an audit log.", { at: { file }, hint });
  }
  const busiest = [...rules.values()].sort((a, b) => b.requests - a.requests);
  return { ...summary, errors: Object.fromEntries(errors), rules: busiest, chain: checked };
}

function readEntry(value: Record<string, unknown>, at: Place): AuditEntry {
  if (value.format !== AUDIT_FORMAT) {
    throw new InputError("The entry is in a format that this version does not know.", { at });
  }
  const read = auditEntrySchema.safeParse(value);
  return read.data ?? validate({ value, locate: (): Place => at }, auditEntrySchema);
}

function tally(summary: Totals, entry: AuditEntry): void {
  const { time, outcome, mode, blocks } = entry;
  summary.requests += 1;
  summary.from ??= time;
  summary.to = time;
  summary.outcomes[outcome] = (summary.outcomes[outcome] ?? 0) + 1;
  if (mode === "monitor" && blocks.length > 0) summary.would_block += 1;
}

function tallyRules(rules: Map<string, RuleSummary>, entry: AuditEntry, line: number): void {
  const counted = new Set<string>();
  for (const finding of [...entry.blocks, ...entry.findings]) {
    const { rule, layer, reason } = finding;
    const fired = rules.get(rule) ?? { rule, layer, requests: 0, examples: [] };
    rules.set(rule, fired);
    if (!counted.has(rule)) fired.requests += 1;
    counted.add(rule);
    const { examples } = fired;
    if (examples.length < MOST_EXAMPLES && examples.every((seen) => seen.reason !== reason)) {
      examples.push({ ...finding, line });
    }
  }
}
