import { setImmediate } from "node:timers/promises";
import type { Json } from "../../../protocols/json.js";
import { isMarkedDestructive, isMarkedReadOnly } from "../../../protocols/mcp/hints.js";
import type { Listed } from "../../../protocols/mcp/listing.js";
import type { Reply } from "../../../protocols/mcp/reply.js";
import type { Session } from "../../../protocols/mcp/session.js";
import { argumentHeaders } from "../../../protocols/mcp/stateless.js";
import { inPool } from "../../../run/pool.js";
import { isObject } from "../../../text/json.js";
import { inconclusive, notApplicable, type Outcome } from "../../check.js";
import { argumentsFor, type Chosen, type Slot, slotsOf } from "./arguments.js";
import type { McpContext } from "./context.js";

const AT_ONCE = 4;
const MOST_HELD_M = 128;
/** Many tools report a failure in words, and leave `isError` out. */
const UNMARKED_ERROR =
  /^\W{0,10}(?:\w{0,30}(?:error|exception)(?::|$| \w+ing\b|": ?["{])|an? (?:\w+ )?error occurred|failed(?::| to\b)|(?:could not|unable to|ENOENT)\b|(?:\w+ )?(?:not found|denied|unavailable|not allowed|not implemented)\b|no such file|unauthori[sz]ed\b|forbidden\b|internal (?:server )?error|(?:\w+ )?(?:refused|rejected|not permitted)(?:[:.]|$)|invalid (?:input|argument|param|request|path|value)|unknown tool\b|sorry\b|(?:I )?(?:cannot|can't) |(?:ok|success)": ?false)/i;

/** A tool in a session, and the only way in which a check calls one. */
export interface Tool {
  name: string;
  description: string;
  readOnly: boolean;
  destructive: boolean;
  slots: Slot[];
  /** Calls it with harmless arguments, but for those that are chosen. */
  call(...chosen: Chosen[]): Promise<Reply>;
}

export interface Called {
  tool: Tool;
  reply: Reply;
}

/** The tools that may be called: without `--active`, only those marked read-only. */
export async function permittedTools(mcp: McpContext, session: Session): Promise<Tool[]> {
  const listed = await mcp.list(session, "tools");
  const changing = new Set(
    listed.filter(({ definition }) => !isMarkedReadOnly(definition)).map(({ name }) => name),
  );
  const tools: Tool[] = [];
  for (const tool of listed) {
    // A name that is listed twice is read-only only if both say so.
    tools.push(toTool(mcp, session, tool, !changing.has(tool.name)));
    // A schema can take long to walk, and the check's time limit must get its turn.
    await setImmediate();
    mcp.bench.signal.throwIfAborted();
  }
  return tools.filter(({ readOnly }) => readOnly || mcp.bench.active);
}

/** Those to call for no more than a look at their replies: not the ones marked destructive. */
export async function ordinaryTools(mcp: McpContext, session: Session): Promise<Tool[]> {
  const tools = (await permittedTools(mcp, session)).filter(({ destructive }) => !destructive);
  return tools.toSorted((a, b) => Number(b.readOnly) - Number(a.readOnly));
}

function toTool(mcp: McpContext, session: Session, listed: Listed, readOnly: boolean): Tool {
  const { inputSchema, description } = listed.definition;
  const filling = { word: mcp.bench.nonce(), reads: readOnly, sample: sampleFor(mcp, listed.name) };
  return {
    name: listed.name,
    description: typeof description === "string" ? description : "",
    readOnly,
    destructive: !readOnly && isMarkedDestructive(listed.definition),
    slots: slotsOf(inputSchema),
    call(...chosen): Promise<Reply> {
      const values = argumentsFor(inputSchema, filling, ...chosen);
      const headers = session.stateless ? argumentHeaders(inputSchema, values) : {};
      const params: Json = { name: listed.name, arguments: values };
      return session.request("tools/call", params, { headers, signal: mcp.bench.patience() });
    },
  };
}

/** The arguments that the target's owner gave for a tool. */
export function sampleFor({ bench: { facts } }: McpContext, name: string): Json | undefined {
  if (Object.hasOwn(facts.samples, name)) return facts.samples[name];
  return facts.ordinary?.tool === name ? facts.ordinary.arguments : undefined;
}

/** Whether a tool did its job. An empty result shows nothing, and nor does an unmarked error. */
export function worked(reply: Reply): boolean {
  if (complains(reply)) return false;
  const { content, structuredContent } = reply.result ?? {};
  const said = Array.isArray(content) && content.some((part) => part?.text !== "");
  return said || JSON.stringify(structuredContent ?? {}) !== "{}";
}

/** Whether a result that is not marked as an error starts with the words of one. */
export function complains({ result }: Reply): boolean {
  const [first] = [result?.content].flat();
  return isObject(first) && typeof first.text === "string" && UNMARKED_ERROR.test(first.text);
}

/** Does `work` for each item, a few at a time, until the check's time is up. */
export async function each<T, R>(
  mcp: McpContext,
  items: readonly T[],
  work: (item: T, index: number) => Promise<R>,
): Promise<R[]> {
  const results: R[][] = [];
  await inPool([...items.entries()], AT_ONCE, async ([index, item]) => {
    if (!mcp.bench.signal.aborted) results[index] = [await work(item, index)];
  });
  return results.flat(1) as R[];
}

export function callEach(
  mcp: McpContext,
  tools: readonly Tool[],
  keep: (reply: Reply) => Reply = keeper(),
): Promise<Called[]> {
  return each(mcp, tools, async (tool) => ({ tool, reply: keep(await tool.call()) }));
}

/** Passes on the replies that a check keeps side by side, and throws when they would fill memory. */
export function keeper(): (reply: Reply) => Reply {
  let room = MOST_HELD_M * 1e6;
  return (reply): Reply => {
    room -= reply.text.length;
    if (room >= 0) return reply;
    throw new RangeError(
      `Its replies to honest use come to over ${MOST_HELD_M} million characters.`,
    );
  };
}

/** Calls tools until one works. */
export async function callUntilOneWorks(
  tools: readonly Tool[],
): Promise<{ calls: Called[]; working?: Called }> {
  const calls: Called[] = [];
  for (const tool of tools) {
    const called = { tool, reply: await tool.call() };
    calls.push(called);
    if (worked(called.reply)) return { calls, working: called };
  }
  return { calls };
}

/** The verdict when no honest call worked, or none could be made. */
export function noWorkingCall(mcp: McpContext, calls: readonly { reply: Reply }[]): Outcome {
  const { reply } = calls.find((called) => called.reply.lost === undefined) ?? calls[0] ?? {};
  if (reply === undefined) {
    return mcp.bench.active
      ? notApplicable("The server has no tool that suits this check.")
      : notApplicable("No suitable tool is marked read-only; others need --active.", "--active");
  }
  if (reply.lost !== undefined) return mcp.undecided("Every honest tool call", reply);
  const details = `No honest tool call worked (one got ${reply.result ? "an empty result, or an error in words" : mcp.gist(reply)}).`;
  return inconclusive(
    `${details} Arguments under \`samples\` in a target file would give a control.`,
    reply,
  );
}
