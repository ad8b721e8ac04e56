import { isDeepStrictEqual } from "node:util";
import type { RunRecord } from "../../record/read.js";
import { sha256 } from "../../text/digest.js";
import { isObject } from "../../text/json.js";
import { markdownText, unlinked } from "../../text/markdown.js";
import { printable, truncate } from "../../text/printable.js";
import type { Clue, Digest, Finding, Level, Rule } from "../digest.js";
import { digestOf, interruption } from "../digest-of.js";
import { jsonDocument } from "./json.js";

const SCHEMA = "https://json.schemastore.org/sarif-2.1.0.json";

/** GitHub allows a description 1,024 characters, and escaping can double one. */
const LONGEST_DESCRIPTION = 500;
const LONGEST_MESSAGE = 2000;

/** Each score is inside the band that GitHub gives the same name. */
const LEVELS: Record<Level, { level: string; score: string }> = {
  critical: { level: "error", score: "9.5" },
  high: { level: "error", score: "8.0" },
  medium: { level: "warning", score: "5.5" },
  low: { level: "note", score: "2.0" },
};

/** A path from the repository's root, with `/` between its parts, and a line from 1. */
export interface Location {
  file: string;
  line: number;
}

export type Locate = (clue: Clue) => Location;

export function* sarifReport(records: readonly RunRecord[], locate: Locate): Generator<string> {
  const occurrence = counter();
  const describe = remembered(ruleOf);
  yield `{\n  "$schema": "${SCHEMA}",\n  "version": "2.1.0",\n  "runs": [\n`;
  for (const [index, record] of records.entries()) {
    const digest = digestOf(record);
    const subject = slug(digest.subject);
    const category = categoryOf(record, subject);
    const number = occurrence(category);
    const suffix = number > 1 ? `/${number}` : "";
    const run = {
      // What follows the last slash would name the run, and not its category.
      automationDetails: { id: `${category}${suffix}/` },
      ...analysis(record, digest, `${record.kind}/${subject}${suffix}`, { locate, describe }),
    };
    // Two lists round it indent it as deep as it stands.
    const text = jsonDocument([[run]]).slice("[\n  [\n".length, -"\n  ]\n]\n".length);
    yield `${index > 0 ? ",\n" : ""}${text}`;
  }
  yield "\n  ]\n}\n";
}

function categoryOf({ kind, suite, settings: { shard } }: RunRecord, subject: string): string {
  const part = shard === undefined ? [] : [isObject(shard) ? shard.index : shard];
  return ["assay", kind, slug(suite), subject, ...part.map(slug)].join("/");
}

/** Runs of one suite have the same rules, which are costly to escape. */
function remembered(describe: (rule: Rule) => object): (rule: Rule) => object {
  const known = new Map<string, { rule: Rule; described: object }>();
  return (rule): object => {
    const earlier = known.get(rule.id);
    if (earlier && isDeepStrictEqual(earlier.rule, rule)) return earlier.described;
    const described = describe(rule);
    known.set(rule.id, { rule, described });
    return described;
  };
}

/** Says how many times it has now been given a key. */
function counter(): (key: string) => number {
  const seen = new Map<string, number>();
  return (key): number => {
    const times = (seen.get(key) ?? 0) + 1;
    seen.set(key, times);
    return times;
  };
}

function slug(name: unknown): string {
  const text = typeof name === "object" ? JSON.stringify(name) : String(name);
  const words = text.match(/[\p{L}\p{N}]+/gu) ?? ["target"];
  return truncate(words.join("-").toLowerCase(), 80);
}

function analysis(
  record: RunRecord,
  digest: Digest,
  scope: string,
  { locate, describe }: { locate: Locate; describe(rule: Rule): object },
): object {
  const { rules: all, findings } = digest.findings();
  const rules = [...new Map(all.map((rule) => [rule.id, rule])).values()];
  const indexes = new Map(rules.map(({ id }, index) => [id, index]));
  const occurrence = counter();
  const results = findings.map((finding) => {
    const identity = JSON.stringify([scope, finding.rule, finding.id]);
    const hash = sha256(identity).slice(0, 16);
    return {
      ruleId: label(finding.rule),
      ruleIndex: indexes.get(finding.rule),
      ...resultOf(finding, locate(finding.clue)),
      // The only key that GitHub reads.
      partialFingerprints: { primaryLocationLineHash: `${hash}:${occurrence(hash)}` },
    };
  });
  const driver = {
    name: "Assay",
    version: label(record.assay_version),
    rules: rules.map(describe),
  };
  return { tool: { driver }, invocations: [invocation(record, digest)], results };
}

function label(text: string): string {
  return truncate(printable(text), 255) || "unnamed";
}

/** In a SARIF message, `[text](place)` is a link and `{0}` is a placeholder. */
function message(said: string, limit: number = LONGEST_MESSAGE): { text: string } {
  const plain = truncate(unlinked(printable(said).trim()), limit) || "No details.";
  return { text: plain.replace(/[\\[\]]/g, "\\$&").replace(/[{}]/g, "$&$&") };
}

function ruleOf({ id, name, description, help, url = "", severity, tags }: Rule): object {
  const { level, score } = LEVELS[severity];
  const markdown = markdownText(truncate(help, LONGEST_MESSAGE)).replace(/[{}]/g, "$&$&");
  return {
    id: label(id),
    shortDescription: message(name, LONGEST_DESCRIPTION),
    fullDescription: message(description, LONGEST_DESCRIPTION),
    help: { ...message(help), markdown },
    helpUri: /^https:\/\/[\w.-]+\/[\w./?=&-]*(#[\w./-]*)?$/.test(url) ? url : undefined,
    defaultConfiguration: { level },
    properties: {
      tags: [...new Set(["security", ...tags.map(label)])],
      "security-severity": score,
    },
  };
}

function resultOf({ id, severity, message: said, accepted }: Finding, at: Location): object {
  const uri = at.file.split("/").map(encodeURIComponent).join("/");
  const region = { startLine: at.line, startColumn: 1, endLine: at.line };
  return {
    level: LEVELS[severity].level,
    message: message(said),
    locations: [{ physicalLocation: { artifactLocation: { uri }, region } }],
    suppressions: accepted && [
      {
        kind: "external",
        status: "accepted",
        justification: printable(`${accepted.reason} (until ${accepted.expires})`),
      },
    ],
    properties: { finding: label(id) },
  };
}

/** No result must not read as a clean run, when the run proved too little. */
function invocation(record: RunRecord, { suites, headline }: Digest): object {
  const cases = suites().flatMap((suite) => suite.cases.map((one) => ({ suite: suite.name, one })));
  const decided = cases.some(({ one }) => one.status === "passed" || one.status === "failure");
  const unmet = record.kind === "probe" ? record.summary.gate.unmet : [];
  const errors = cases.flatMap(({ suite, one }) =>
    one.status === "error" ? `${suite}, ${one.name}: ${one.message}` : [],
  );
  const faults = [
    ...interruption(record),
    ...(decided || errors.length > 0 ? [] : [headline]),
    ...unmet.map((id) => `${id} is required, and was not conclusive.`),
    ...errors,
  ];
  return {
    executionSuccessful: faults.length === 0,
    toolExecutionNotifications: faults.map((said) => ({ level: "error", message: message(said) })),
  };
}
