import { fetchText, isRefusal } from "../../protocols/http-reply.js";
import { parseBounded } from "../../protocols/json.js";
import { namesReadOnlyTool } from "../../protocols/mcp/hints.js";
import { quote } from "../../text/printable.js";
import { notApplicable, Settled } from "../check.js";
import type { Bench } from "../suite.js";
import { McpContext } from "../suites/mcp/context.js";
import { surveyServer } from "../suites/mcp/survey.js";
import { swapCredentials, type Target } from "../target.js";
import type { Caller, CheckContext, CheckReply, CheckRequest } from "./api.js";

const REPLY_LIMIT_MB = 16;
const READING_METHODS = ["GET", "HEAD", "OPTIONS"];

/** Gives a user's check its narrow view of the bench, under the same rules of consent. */
export async function withContext<T>(
  bench: Bench,
  work: (context: CheckContext) => T | Promise<T>,
): Promise<T> {
  const { facts, nonce, note, signal } = bench;
  const tools = toolCaller(bench);
  try {
    return await work({
      callTool: tools.call,
      request: (request = {}): Promise<CheckReply> => send(bench, request),
      readLog: async (): Promise<string> =>
        facts.log?.(signal) ?? lacks('It needs "log" in the target file.', "--target"),
      nonce,
      note: (text): void => note(String(text)),
      facts: {
        identities: facts.identities.map(({ name, tenant, privileged }) => ({
          name,
          tenant,
          privileged,
        })),
        secrets: [...facts.secrets],
        personalData: [...facts.personalData],
        samples: structuredClone(facts.samples),
      },
      signal,
    });
  } finally {
    await tools.close();
  }
}

function lacks(details: string, flag?: string): never {
  throw new Settled(notApplicable(details, flag));
}

async function targetFor({ target, facts, signal }: Bench, { as }: Caller): Promise<Target> {
  if (as === undefined) return target;
  if (as === null) {
    return "url" in target ? swapCredentials(target) : lacks("Only a URL has anonymous callers.");
  }
  const identity = facts.identities.find(({ name }) => name === as);
  return identity?.target(signal) ?? lacks(`It needs the identity ${quote(as)}.`, "--target");
}

/** Each caller keeps one session for the length of the check. */
function toolCaller(bench: Bench): { call: CheckContext["callTool"]; close(): Promise<unknown> } {
  let opened: Promise<McpContext> | undefined;
  const greetings = new Map<Caller["as"], ReturnType<McpContext["greet"]>>();

  async function open(): Promise<McpContext> {
    bench.starting();
    const found = await surveyServer({ ...bench, log: (): void => {} });
    if ("obstacle" in found) throw new Settled(found.obstacle);
    return new McpContext(bench, found.known);
  }

  async function call(
    name: string,
    args: Record<string, unknown> = {},
    caller: Caller = {},
  ): Promise<CheckReply & { tool: string }> {
    const target = await targetFor(bench, caller);
    opened ??= open();
    const mcp = await opened;
    const tools = mcp.known.definitions.flatMap((it) =>
      it.kind === "tools" ? [it.definition] : [],
    );
    if (!bench.active && !namesReadOnlyTool(tools, name)) {
      lacks(`It calls ${quote(name)}, which is not marked read-only.`, "--active");
    }
    const greeting = greetings.get(caller.as) ?? mcp.greet({ target });
    greetings.set(caller.as, greeting);
    const { session, reply: opening } = await greeting;
    const reply = session.greeting
      ? await session.request("tools/call", { name, arguments: args })
      : opening;
    if (reply.lost !== undefined) throw new Error(`Calling ${quote(name)} failed: ${reply.lost}.`);
    const { sent, received, refused, text, status } = reply;
    const json = session.greeting && reply.result;
    return { sent, received, served: json !== undefined, refused, text, json, status, tool: name };
  }

  async function close(): Promise<unknown> {
    return (await opened?.catch(() => undefined))?.close();
  }
  return { call, close };
}

async function send(bench: Bench, request: CheckRequest): Promise<CheckReply> {
  const { path = "", body } = request;
  const method = (request.method ?? "GET").toUpperCase();
  const target = await targetFor(bench, request);
  if (!("url" in target)) return lacks("It concerns HTTP, and this target is a command.");
  if (!bench.active && !READING_METHODS.includes(method)) lacks(`It sends ${method}.`, "--active");
  const url = new URL(path, target.url);
  if (url.origin !== target.url.origin) {
    throw new Error(`The check's request leaves the target's origin, for ${url.origin}.`);
  }
  const isJson = body !== undefined && typeof body !== "string";
  const own = Object.entries(request.headers ?? {}).map(([name, value]) => [
    name.toLowerCase(),
    value,
  ]);
  const headers = {
    ...(isJson && { "content-type": "application/json" }),
    ...Object.fromEntries(own),
  };
  const { status, text } = await fetchText(
    url,
    {
      method,
      headers: { ...target.headers, ...headers },
      body: isJson ? JSON.stringify(body) : (body as string | undefined),
      signal: bench.signal,
    },
    REPLY_LIMIT_MB,
  );
  const json = parseBounded(text);
  const sent = { method, path: url.pathname + url.search, as: request.as, headers, body };
  const exchange = { sent, received: { status, body: json ?? text } };
  bench.log(exchange);
  const refused = isRefusal(status);
  return { ...exchange, served: status < 300, refused, text, json, status };
}
