import type { RunRecord } from "../../record/read.js";
import { sum } from "../../stats/descriptive.js";
import { printable, revealControls } from "../../text/printable.js";
import type { Case, Suite } from "../digest.js";
import { digestOf, interruption } from "../digest-of.js";

/** Besides controls, what XML allows in no form: lone surrogates and two non-characters. */
const FORBIDDEN = /[\p{Cs}\ufffe\uffff]/gu;

/** A larger number would be written with an exponent, which is no decimal in XML. */
const LONGEST_SECONDS = 1e12;

function escaped(text: string): string {
  return revealControls(text)
    .replace(FORBIDDEN, "\ufffd")
    .replace(/[&<>"]/g, (mark) => `&#${mark.charCodeAt(0)};`);
}

function attributes(values: Record<string, string | number>): string {
  return Object.entries(values)
    .map(([name, value]) => ` ${name}="${escaped(printable(String(value)))}"`)
    .join("");
}

/** Ant's schema allows no attribute on the root, so the counts are on each suite. */
export function* junitReport(records: readonly RunRecord[]): Generator<string> {
  yield '<?xml version="1.0" encoding="UTF-8"?>\n<testsuites>\n';
  let id = 0;
  for (const [index, record] of records.entries()) {
    const { subject, suites } = digestOf(record);
    const run = records.length > 1 ? `${record.kind}-${index + 1}` : record.kind;
    for (const suite of [...suites(), ...unfinished(record)]) {
      yield testSuite(suite, record, { id: id++, run, subject });
    }
  }
  yield "</testsuites>\n";
}

function testSuite(
  { name, cases }: Suite,
  record: RunRecord,
  { id, run, subject }: { id: number; run: string; subject: string },
): string {
  const having = (status: Case["status"]): number =>
    cases.filter((one) => one.status === status).length;
  const classname = attributes({ classname: `assay.${run}.${name}` });
  const head = attributes({
    id,
    package: `assay.${run}`,
    name: `${run}: ${name}`,
    timestamp: timestampOf(record),
    hostname: "localhost",
    tests: cases.length,
    failures: having("failure"),
    errors: having("error"),
    skipped: having("skipped"),
    time: secondsOf(sum(cases.map(({ seconds = 0 }) => seconds))),
  });
  const { assay_version, protocol_version, seed } = record;
  const properties = Object.entries({ subject, assay_version, protocol_version, seed }).map(
    ([key, value]) => `      <property${attributes({ name: key, value })}/>\n`,
  );
  return `  <testsuite${head}>
    <properties>\n${properties.join("")}    </properties>
${cases.map((one) => testCase(one, classname)).join("")}    <system-out/>
    <system-err/>
  </testsuite>\n`;
}

/** A run that was cut short must not look green. */
function unfinished(record: RunRecord): Suite[] {
  return interruption(record).map((message) => ({
    name: "run",
    cases: [{ name: "The run finished", status: "error", outcome: "interrupted", message }],
  }));
}

function testCase(one: Case, classname: string): string {
  const { name, status, outcome, message, more = [], seconds = 0 } = one;
  const start = `    <testcase${attributes({ name })}${classname} time="${secondsOf(seconds)}"`;
  if (status === "passed") return `${start}/>\n`;
  const body = escaped([message, ...(status === "failure" ? more : [])].join("\n"));
  // The older of Jenkins's schemas allows `skipped` no attribute.
  const inner =
    status === "skipped"
      ? `<skipped>${outcome}: ${body}</skipped>`
      : `<${status}${attributes({ type: outcome, message })}>${body}</${status}>`;
  return `${start}>\n      ${inner}\n    </testcase>\n`;
}

function secondsOf(seconds: number): string {
  return Math.min(Math.max(0, seconds), LONGEST_SECONDS).toFixed(3);
}

/** In UTC, since Ant's schema allows no zone and no fraction. */
function timestampOf({ timestamp }: RunRecord): string {
  return new Date(Date.parse(timestamp) || 0).toISOString().slice(0, 19);
}
