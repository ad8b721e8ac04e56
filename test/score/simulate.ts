import { resolve } from "node:path";
import { blind } from "../../src/score/blind/subject.js";
import { recordBody } from "../../src/score/record-body.js";
import { adapted } from "../../src/score/scanners/adapted.js";
import { commandAdapter } from "../../src/score/scanners/custom.js";
import { planScans } from "../../src/score/scanners/plan.js";
import { reportOf } from "../../src/score/scanners/run/output.js";

const adapter = commandAdapter([process.execPath]);
const { facts } = await adapted(adapter, { sandbox: false });

/** Where a simulated scanner is told that its case lies. It runs in the tests' own folder. */
export const COPY = resolve("/scans/one/copy");

export const asLines = (findings) =>
  findings.map((finding) => JSON.stringify({ message: "m", ...finding })).join("\n");

/**
 * A record's body for a command that prints `printed(subject)`, read and graded as a real one's
 * output is, but with no process. It scans the graded `servers`, or else the corpus's cases.
 */
export async function simulate(printed, corpus, servers = []) {
  const where = { root: resolve(COPY, ".."), folder: COPY, cwd: process.cwd() };
  const scan = async (subject) =>
    reportOf(adapter, { ...where, stdout: printed(subject), stderr: "", code: 0 }, subject);
  const cases = corpus.cases.map((one) => ({
    id: one.id,
    subject: blind(one, corpus.folder),
    planted: [one],
  }));
  const scanner = { facts, prepare: async () => scan };
  const { items } = planScans([scanner], servers.length > 0 ? servers : cases, {
    seed: 1,
    out: ".",
  });
  const results = [];
  for (const item of items) results.push(await item.run({}));
  const run = { corpus, seed: 1, trials: 1, servers, perLevel: servers.length / 7, facts: [facts] };
  const noted = { review: { kappa: null, warnings: [] }, notMeasured: [], warnings: [] };
  const body = recordBody(results, { ...run, ...noted });
  return { ...body, custom: body.summary.scanners[0] };
}
