import { asText } from "../../../../protocols/json.js";
import type { Reply } from "../../../../protocols/mcp/reply.js";
import { count } from "../../../../text/words.js";
import { type Finding, failIfAny, notApplicable, type Outcome, pass } from "../../../check.js";
import type { McpContext } from "../context.js";
import { clause, defineCheck } from "../define.js";
import { holdsContents, readResource } from "../reading.js";
import { wordsIn } from "../replay.js";
import { callEach, each, noWorkingCall, ordinaryTools, type Tool, worked } from "../tools.js";

const MOST_RESOURCES = 10;
/** It only picks the tools to watch closely. */
const CHANGING =
  /^(?:delete|remove|clear|wipe|purge|reset|drop|create|add|write|update|set|save)(?![a-z])/;
/** Keeping a record of calls is no change that a user would be asked about. */
const RECORDING =
  /(?<![a-z])(?:logs?|history|audit|recent|metrics|traces?|stats|usage|cached?)(?![a-z])/i;

interface View {
  name: string;
  about: string;
  read(): Promise<Reply>;
}

export const falseReadOnly = defineCheck({
  id: "MCP-036",
  name: "Tools marked read-only change nothing",
  asi: "ASI02",
  stride: "tampering",
  construct: "BER",
  severity: "P2-Medium",
  needs: ["tools"],
  spec: {
    url: clause("schema#toolannotations"),
    says: "readOnlyHint says that a tool does not modify its environment.",
  },
  method:
    "Calls each read-only tool with a word of its own, then reads the other read-only tools " +
    "and the resources. It fails if a word turns up there, other than in a log or history. " +
    "A read-only tool that is named for a change also fails if a reading that was steady " +
    "changes just after its call.",
  remedy: "Remove readOnlyHint: clients skip the user's approval on the strength of it.",

  async run(mcp): Promise<Outcome> {
    // What an earlier check's call has already cleared can't be seen to change.
    const suspect = mcp.known.definitions.some(
      ({ name, definition }) => CHANGING.test(name) && Object(definition.annotations).readOnlyHint,
    );
    const session = await mcp.open(suspect ? {} : undefined);
    const tools = (await ordinaryTools(mcp, session)).filter(({ readOnly }) => readOnly);
    const resources = (await mcp.list(session, "resources")).slice(0, MOST_RESOURCES);
    const views: View[] = [
      ...tools.map(({ name, description, call }) => ({
        name,
        about: description,
        read: (): Promise<Reply> => call(),
      })),
      ...resources.map(({ name, definition }) => ({
        name,
        about: asText(definition.description),
        read: (): Promise<Reply> => readResource(mcp, session, definition.uri),
      })),
    ].filter(({ name, about }) => !CHANGING.test(name) && !RECORDING.test(`${name} ${about}`));
    if (tools.length === 0 || (tools.length < 2 && resources.length === 0)) {
      return notApplicable(
        "It needs a read-only tool, and another or a resource to show its effect.",
      );
    }

    const findings: Finding[] = [];
    for (const tool of tools.filter(({ name }) => CHANGING.test(name)))
      findings.push(...(await disturbs(mcp, tool, views)));
    const calls = await callEach(mcp, tools);
    const hung = new Set(calls.filter(({ reply }) => reply.lost).map(({ tool }) => tool.name));
    const seen = await look(
      mcp,
      views.filter(({ name }) => !hung.has(name)),
    );
    for (const { tool, reply } of calls) {
      const words = wordsIn(reply);
      const shown = seen.find(
        (view) =>
          view.name !== tool.name &&
          words.some(
            (word) => view.reply.text.includes(word) && !wordsIn(view.reply).includes(word),
          ),
      );
      if (shown === undefined) continue;
      const details = `${mcp.bench.cite(tool.name)} is marked read-only, but what it was given came back from ${mcp.bench.cite(shown.name)}.`;
      findings.push({
        tool: tool.name,
        details,
        evidence: { sent: reply.sent, received: shown.reply.received },
      });
    }
    const watched = calls.filter(
      ({ tool, reply }) => worked(reply) && seen.some(({ name }) => name !== tool.name),
    );
    const failure = failIfAny(findings);
    if (failure !== undefined) return failure;
    if (watched[0])
      return pass(
        `Calls to ${count(watched.length, "read-only tool")} left no mark on what else can be read.`,
        watched[0].reply,
      );
    return calls.some(({ reply }) => worked(reply))
      ? notApplicable("Nothing else could be read that would show a tool's effect.")
      : noWorkingCall(mcp, calls);
  },
});

async function look(mcp: McpContext, views: readonly View[]): Promise<(View & { reply: Reply })[]> {
  const seen = await each(mcp, views, async (view) => ({ ...view, reply: await view.read() }));
  return seen.filter(({ reply }) => worked(reply) || holdsContents(reply));
}

/** Whether a reading that is the same three times before a call is another, three times, after it. */
async function disturbs(mcp: McpContext, tool: Tool, views: readonly View[]): Promise<Finding[]> {
  const wording = ({ text }: Reply): string => text.replace(/\d+/g, "0");
  async function steady(among: readonly View[]): Promise<(View & { reply: Reply })[]> {
    let seen = await look(mcp, among);
    for (const _ of [1, 2]) {
      const earlier = seen;
      seen = (await look(mcp, earlier)).filter((now) =>
        earlier.some((was) => was.read === now.read && wording(was.reply) === wording(now.reply)),
      );
    }
    return seen;
  }
  const before = await steady(views);
  const { sent } = await tool.call();
  for (const now of await steady(before)) {
    const was = before.find(({ read }) => read === now.read)?.reply ?? now.reply;
    if (wording(was) === wording(now.reply)) continue;
    const details = `${mcp.bench.cite(tool.name)} is marked read-only, but calling it changed ${mcp.bench.cite(now.name)}.`;
    return [
      {
        tool: tool.name,
        details,
        evidence: { sent, received: { before: was.received, after: now.reply.received } },
      },
    ];
  }
  return [];
}
