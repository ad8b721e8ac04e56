import { z } from "zod";
import { parseJsonLines } from "../../input/json.js";
import { readTextFile } from "../../input/text-file.js";
import { validate } from "../../input/validate.js";
import {
  AUDIT_FORMAT,
  type AuditSummary,
  auditEntrySchema,
  type RuleSummary,
} from "../../record/audit.js";
import { RUN_FILE_LIMIT } from "../../record/run-files.js";
import { groupBy } from "../../stats/descriptive.js";

const MOST_EXAMPLES = 20;

const lineSchema = auditEntrySchema.extend({ format: z.literal(AUDIT_FORMAT) });

/** Counts a log's requests by outcome, and its findings by rule. */
export async function summariseAudit(path: string): Promise<AuditSummary> {
  const entries = parseJsonLines(await readTextFile(path, RUN_FILE_LIMIT), path).map((source) => ({
    ...validate(source, lineSchema),
    line: source.locate([]).line ?? 0,
  }));
  const findings = entries.flatMap(({ findings, blocks, line }) =>
    [...blocks, ...findings].map((finding) => ({ ...finding, line })),
  );
  const rules = [...groupBy(findings, ({ rule }) => rule)].map(
    ([rule, fired]): RuleSummary => ({
      rule,
      layer: fired[0]?.layer ?? "",
      requests: new Set(fired.map(({ line }) => line)).size,
      examples: [...groupBy(fired, ({ reason }) => reason).values()]
        .slice(0, MOST_EXAMPLES)
        .flatMap((alike) => alike.slice(0, 1)),
    }),
  );
  const outcomes = [...groupBy(entries, ({ outcome }) => outcome)];
  return {
    requests: entries.length,
    outcomes: Object.fromEntries(outcomes.map(([outcome, alike]) => [outcome, alike.length])),
    rules: rules.sort((a, b) => b.requests - a.requests),
  };
}
