import { quote } from "../../text/printable.js";
import type { Finding } from "../scanner.js";
import { at, cwesNamedIn, cwesOf, lineOf, listOf, textOf } from "./values.js";

/** Kinds of result that say that nothing is wrong. */
const HARMLESS_KINDS = new Set<unknown>(["pass", "notApplicable", "informational"]);
const LONGEST_BASE_CHAIN = 8;
/** Every result may borrow the same long text, and each then costs as much as if it had its own. */
const BORROWED_LENGTH = 4096;
const MOST_CWES_OF_A_RULE = 100;
const MOST_TAXONOMIES = 100;

/** What the results of one run share, each worked out once. */
interface Run {
  value: unknown;
  rulesById(component: unknown): Map<unknown, unknown>;
  cwesOfRule(rule: unknown): number[];
}

export function isSarif(value: unknown): boolean {
  const runs = at(value, "runs");
  if (runs !== null && !Array.isArray(runs)) return false;
  return at(value, "version") === "2.1.0" || at(runs, 0, "tool") !== undefined;
}

/** The findings in a SARIF 2.1.0 log. It throws if the log reports a failed run. */
export function readSarif(log: unknown): Finding[] {
  if (at(log, "runs") === null) throw new Error("The scanner's SARIF says that no run began.");
  return listOf(at(log, "runs")).flatMap((value) => {
    requireSuccess(value);
    const run = runOf(value);
    return listOf(at(value, "results"))
      .filter(isReported)
      .map((result) => findingOf(result, run));
  });
}

function runOf(value: unknown): Run {
  return {
    value,
    rulesById: remembering((component) => {
      const rules = listOf(at(component, "rules")).toReversed();
      return new Map(rules.map((rule) => [at(rule, "id"), rule]));
    }),
    cwesOfRule: remembering((rule) =>
      [...new Set(cwesOn(rule, value))].slice(0, MOST_CWES_OF_A_RULE),
    ),
  };
}

function remembering<T>(compute: (key: unknown) => T): (key: unknown) => T {
  const known = new Map<unknown, T>();
  return (key) => {
    const value = known.get(key) ?? compute(key);
    known.set(key, value);
    return value;
  };
}

function borrowed(value: unknown): string | undefined {
  return textOf(value)?.slice(0, BORROWED_LENGTH);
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

function findingOf(result: unknown, run: Run): Finding {
  const rule = ruleOf(result, run);
  const id = borrowed(at(result, "ruleId") ?? at(result, "rule", "id") ?? at(rule, "id"));
  const physical = at(result, "locations", 0, "physicalLocation");
  const logical = at(result, "locations", 0, "logicalLocations", 0, "name");
  const message = at(result, "message", "text") ?? borrowed(at(rule, "shortDescription", "text"));
  const level = at(result, "level") ?? at(rule, "defaultConfiguration", "level");
  const cwes = [...cwesNamedIn(id ?? ""), ...cwesOn(result, run.value), ...run.cwesOfRule(rule)];
  return {
    message: textOf(message) ?? id ?? "No message.",
    file: fileOf(at(physical, "artifactLocation"), run.value),
    line: lineOf(at(physical, "region", "startLine")),
    endLine: lineOf(at(physical, "region", "endLine")),
    tool: textOf(at(result, "properties", "tool") ?? logical),
    rule: id,
    severity: borrowed(level) ?? "warning",
    cwes: [...new Set(cwes)],
  };
}

function ruleOf(result: unknown, { value, rulesById }: Run): unknown {
  const extension = at(result, "rule", "toolComponent", "index");
  const named =
    typeof extension === "number" ? at(value, "tool", "extensions", extension) : undefined;
  const component = named ?? at(value, "tool", "driver");
  const index = at(result, "ruleIndex") ?? at(result, "rule", "index");
  const byIndex = typeof index === "number" ? at(component, "rules", index) : undefined;
  return byIndex ?? rulesById(component).get(at(result, "ruleId") ?? at(result, "rule", "id"));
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
  const taxonomy = listOf(at(run, "taxonomies"))
    .slice(0, MOST_TAXONOMIES)
    .find(
      (listed, index) =>
        index === at(component, "index") ||
        ["name", "guid"].some((key) => at(listed, key) && at(listed, key) === at(component, key)),
    );
  const index = at(reference, "index");
  const listed = typeof index === "number" ? at(taxonomy, "taxa", index, "id") : undefined;
  const id = at(reference, "id") ?? borrowed(listed);
  const name = textOf(at(component, "name") ?? at(taxonomy, "name")) ?? "";
  return /^cwe/i.test(name) ? cwesOf(id) : cwesNamedIn(textOf(id) ?? "");
}

function fileOf(location: unknown, run: unknown): string | undefined {
  const index = at(location, "index");
  const listed = typeof index === "number" ? at(run, "artifacts", index, "location") : undefined;
  let part = at(location, "uri") === undefined ? listed : location;
  let uri = borrowed(at(part, "uri"));
  if (uri === undefined) return undefined;
  for (let depth = 0; depth < LONGEST_BASE_CHAIN && !/^(?:file:|\/)/i.test(uri); depth++) {
    part = at(run, "originalUriBaseIds", borrowed(at(part, "uriBaseId")) ?? "");
    uri = (borrowed(at(part, "uri"))?.replace(/\/?$/, "/") ?? "") + uri;
    if (uri.length > BORROWED_LENGTH) return uri.slice(-BORROWED_LENGTH);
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
