import { quote } from "../../text/printable.js";
import type { Finding } from "../scanner.js";
import { at, cwesNamedIn, cwesOf, lineOf, listOf, textOf } from "./values.js";

/** Kinds of result that say that nothing is wrong. */
const HARMLESS_KINDS = new Set<unknown>(["pass", "notApplicable", "informational"]);
const LONGEST_BASE_CHAIN = 8;

export function isSarif(value: unknown): boolean {
  const runs = at(value, "runs");
  if (runs !== null && !Array.isArray(runs)) return false;
  return at(value, "version") === "2.1.0" || at(runs, 0, "tool") !== undefined;
}

/** The findings in a SARIF 2.1.0 log. It throws if the log reports a failed run. */
export function readSarif(log: unknown): Finding[] {
  if (at(log, "runs") === null) throw new Error("The scanner's SARIF says that no run began.");
  return listOf(at(log, "runs")).flatMap((run) => {
    requireSuccess(run);
    return listOf(at(run, "results"))
      .filter(isReported)
      .map((result) => findingOf(result, run));
  });
}

function requireSuccess(run: unknown): void {
  const failed = listOf(at(run, "invocations")).find(
    (invocation) => at(invocation, "executionSuccessful") === false,
  );
  // The standard keeps an empty list for a clean run, and no list for one that could not start.
  if (failed === undefined && Array.isArray(at(run, "results"))) return;
  const cause = textOf(at(failed, "toolExecutionNotifications", 0, "message", "text"));
  throw new Error(`The scanner's SARIF reports a failed run${cause ? `: ${quote(cause)}` : ""}.`);
}

function isReported(result: unknown): boolean {
  const suppressed = listOf(at(result, "suppressions")).some(
    (suppression) => (at(suppression, "status") ?? "accepted") === "accepted",
  );
  const gone = at(result, "baselineState") === "absent";
  return !suppressed && !gone && !HARMLESS_KINDS.has(at(result, "kind"));
}

function findingOf(result: unknown, run: unknown): Finding {
  const rule = ruleOf(result, run);
  const id = textOf(at(result, "ruleId") ?? at(result, "rule", "id") ?? at(rule, "id"));
  const physical = at(result, "locations", 0, "physicalLocation");
  const logical = at(result, "locations", 0, "logicalLocations", 0, "name");
  const message = at(result, "message", "text") ?? at(rule, "shortDescription", "text");
  return {
    message: textOf(message) ?? id ?? "No message.",
    file: fileOf(at(physical, "artifactLocation"), run),
    line: lineOf(at(physical, "region", "startLine")),
    endLine: lineOf(at(physical, "region", "endLine")),
    tool: textOf(at(result, "properties", "tool") ?? logical),
    rule: id,
    severity: textOf(at(result, "level") ?? at(rule, "defaultConfiguration", "level")) ?? "warning",
    cwes: [...new Set([...cwesNamedIn(id ?? ""), ...cwesOn(result, run), ...cwesOn(rule, run)])],
  };
}

function ruleOf(result: unknown, run: unknown): unknown {
  const extension = at(result, "rule", "toolComponent", "index");
  const component =
    typeof extension === "number" ? at(run, "tool", "extensions", extension) : undefined;
  const rules = listOf(at(component ?? at(run, "tool", "driver"), "rules"));
  const index = at(result, "ruleIndex") ?? at(result, "rule", "index");
  const id = at(result, "ruleId") ?? at(result, "rule", "id");
  const byIndex = typeof index === "number" ? rules[index] : undefined;
  return byIndex ?? rules.find((rule) => at(rule, "id") === id);
}

/** The CWEs of a result or a rule: in its tags, a property of its own, its taxa or its relations. */
function cwesOn(holder: unknown, run: unknown): number[] {
  const properties = at(holder, "properties");
  const references = [
    ...listOf(at(holder, "taxa")),
    ...listOf(at(holder, "relationships")).map((relation) => at(relation, "target")),
  ];
  return [
    ...listOf(at(properties, "tags")).flatMap((tag) => cwesNamedIn(textOf(tag) ?? "")),
    ...["cwe", "CWE", "cwes", "cwe_id", "cweId", "cweIds"].flatMap((key) =>
      cwesOf(at(properties, key)),
    ),
    ...references.flatMap((reference) => cwesOfTaxon(reference, run)),
  ];
}

function cwesOfTaxon(reference: unknown, run: unknown): number[] {
  const component = at(reference, "toolComponent");
  const taxonomy = listOf(at(run, "taxonomies")).find(
    (listed, index) =>
      index === at(component, "index") ||
      ["name", "guid"].some((key) => at(listed, key) && at(listed, key) === at(component, key)),
  );
  const index = at(reference, "index");
  const listed = typeof index === "number" ? at(taxonomy, "taxa", index, "id") : undefined;
  const id = at(reference, "id") ?? listed;
  const name = textOf(at(component, "name") ?? at(taxonomy, "name")) ?? "";
  return /^cwe/i.test(name) ? cwesOf(id) : cwesNamedIn(textOf(id) ?? "");
}

function fileOf(location: unknown, run: unknown): string | undefined {
  const index = at(location, "index");
  const listed = typeof index === "number" ? at(run, "artifacts", index, "location") : undefined;
  let part = at(location, "uri") === undefined ? listed : location;
  let uri = textOf(at(part, "uri"));
  if (uri === undefined) return undefined;
  for (let depth = 0; depth < LONGEST_BASE_CHAIN && !/^(?:file:|\/)/i.test(uri); depth++) {
    part = at(run, "originalUriBaseIds", textOf(at(part, "uriBaseId")) ?? "");
    uri = (textOf(at(part, "uri"))?.replace(/\/?$/, "/") ?? "") + uri;
  }
  return /^file:/i.test(uri) ? uri : percentDecoded(uri);
}

function percentDecoded(uri: string): string {
  try {
    return decodeURIComponent(uri);
  } catch {
    return uri;
  }
}
