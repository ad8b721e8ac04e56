import { deciding, notApplicable, type Outcome, Settled } from "../../check.js";
import type { Bench, Suite, Survey } from "../../suite.js";
import { MCP_CHECKS } from "./check-list.js";
import { Commons } from "./commons.js";
import { type Known, McpContext } from "./context.js";
import type { McpCheck } from "./define.js";
import { NEED_MEANINGS, unmetNeed } from "./needs.js";
import { surveyOtherEra, surveyServer } from "./survey.js";

export const mcpSuite: Suite = {
  name: "mcp",
  version: "3",
  checks: MCP_CHECKS,
  needs: NEED_MEANINGS,
  async survey(bench: Bench): Promise<Survey> {
    const found = await surveyServer(bench);
    if ("obstacle" in found) return { ...found, run: async (): Promise<Outcome> => found.obstacle };
    const commons = new Commons();
    const eras = [found.known, ...(await surveyOtherEra(bench, found.known, commons))];
    return {
      about: found.about,
      run(id, checkBench): Promise<Outcome> {
        const check = MCP_CHECKS.find((each) => each.id === id);
        if (check === undefined) throw new Error(`There is no check ${id}.`);
        const contexts = eras.map((known) => new McpContext(checkBench, known, commons, id));
        return commons.during(() => runCheck(check, contexts));
      },
      close: (): Promise<void> => commons.close(),
    };
  },
};

/** Runs a check in the first era that its rule covers, or in each if it asks for that. */
async function runCheck(check: McpCheck, eras: readonly McpContext[]): Promise<Outcome> {
  const bars = eras.map((mcp) => unmetNeed(check.needs, mcp) ?? outOfDate(check, mcp.known));
  const open = eras.filter((_, index) => bars[index] === undefined);
  const outcomes: Outcome[] = [];
  for (const mcp of check.everyEra ? open : open.slice(0, 1)) {
    const outcome = await runIn(check, mcp);
    outcomes.push(mcp === eras[0] ? outcome : inRevision(outcome, mcp.known.revision));
  }
  const [worst = bars[0] as Outcome] = deciding(outcomes);
  if (worst.verdict !== "fail") return worst;
  return { ...worst, findings: outcomes.flatMap(({ findings = [] }) => findings) };
}

function outOfDate({ spec: { since, until } }: McpCheck, { revision }: Known): Outcome | undefined {
  if (since !== undefined && revision < since) {
    return notApplicable(`The rule dates from ${since}, and the server speaks an older revision.`);
  }
  if (until === undefined || revision <= until) return undefined;
  return notApplicable(`The rule ends with ${until}, and the server speaks a newer revision.`);
}

function inRevision(outcome: Outcome, revision: string): Outcome {
  const mark = <T extends { details: string }>(said: T): T => ({
    ...said,
    details: `In ${revision}: ${said.details}`,
  });
  return { ...mark(outcome), findings: outcome.findings?.map(mark) };
}

async function runIn(check: McpCheck, mcp: McpContext): Promise<Outcome> {
  mcp.bench.ready();
  try {
    const outcome = await check.run(mcp);
    const cause = mcp.broken;
    if (cause === undefined || outcome.verdict === "fail") return outcome;
    return { verdict: "error", details: `The server was lost midway: ${cause}.` };
  } catch (error) {
    if (error instanceof Settled) return error.outcome;
    throw error;
  } finally {
    await mcp.close();
  }
}
