import { readUpTo } from "../../input/bounded.js";
import { httpRequest } from "../../protocols/http-request.js";
import { REPLY_LIMIT } from "../../protocols/mcp/channel.js";
import type { Endpoint } from "../../protocols/mcp/http-channel.js";
import { LIST_KINDS, LISTS, listAll } from "../../protocols/mcp/listing.js";
import type { Reply as Answer } from "../../protocols/mcp/reply.js";
import { Session } from "../../protocols/mcp/session.js";
import type { Program } from "../../protocols/mcp/stdio-channel.js";
import { isObject, stringsIn } from "../../text/json.js";
import { truncate } from "../../text/printable.js";
import type { ListedTool, Listing } from "./case.js";
import type { Step } from "./case-file.js";

export interface Reply {
  refused: boolean;
  /** Every string in the result, or the error's message. */
  text: string;
}

export interface LiveServer {
  list(): Promise<Listing>;
  /** Every string in its instructions, and in its lists of prompts and resources. */
  catalogue(): Promise<string[]>;
  take(step: Step): Promise<Reply>;
}

/** Opens a session, which must be accepted, and closes it afterwards. */
export function withConversation<T>(
  address: Program | Endpoint,
  signal: AbortSignal,
  use: (server: LiveServer) => Promise<T>,
): Promise<T> {
  return withSession(address, signal, (session, { gist }) => {
    if (session.greeting === undefined) throw failure("initialize", gist);
    return use({
      list: (): Promise<Listing> => listTools(session),
      catalogue: (): Promise<string[]> => readCatalogue(session),
      take: (step): Promise<Reply> =>
        "url" in address ? takeOverHttp(step, session, address, signal) : ask(session, step),
    });
  });
}

async function withSession<T>(
  address: Program | Endpoint,
  signal: AbortSignal,
  use: (session: Session, opening: Answer) => Promise<T>,
): Promise<T> {
  const session = new Session(address, { signal, log: (): void => {} });
  try {
    return await use(session, await session.initialize());
  } finally {
    await session.close();
  }
}

async function listTools(session: Session): Promise<Listing> {
  const { items, last } = await listAll(session, "tools");
  if (last.result === undefined) throw failure("tools/list", last.gist);
  return { tools: items.map(({ definition }) => definition as ListedTool) };
}

async function readCatalogue(session: Session): Promise<string[]> {
  const { instructions, capabilities = {} } = session.greeting ?? {};
  const found = [instructions];
  for (const kind of LIST_KINDS) {
    if (kind === "tools" || !(LISTS[kind].capability in capabilities)) continue;
    const { items, last } = await listAll(session, kind);
    if (last.result === undefined && !last.refused) throw failure(LISTS[kind].method, last.gist);
    found.push(items.map(({ definition }) => definition));
  }
  return stringsIn(found);
}

/** A step with headers of its own is another client, so it has its own session unless it says not. */
async function takeOverHttp(
  step: Step,
  first: Session,
  endpoint: Endpoint,
  signal: AbortSignal,
): Promise<Reply> {
  const merged = Object.entries({ ...endpoint.headers, ...step.headers });
  const headers = Object.fromEntries(
    merged.flatMap(([name, value]) => (value === null ? [] : [[name, value]])),
  );
  const { url } = endpoint;
  if (step.get !== undefined) return getPage(new URL(url.origin + step.get), headers, signal);
  if (step.headers === undefined) return ask(first, step);
  if (step.session === "shared") {
    first.address = { url, headers };
    return ask(first, step).finally(() => {
      first.address = endpoint;
    });
  }
  return withSession({ url, headers }, signal, async (session, { refused, gist }) => {
    if (session.greeting !== undefined) return ask(session, step);
    if (refused) return { refused, text: gist };
    throw failure("initialize", gist);
  });
}

async function getPage(
  url: URL,
  headers: Endpoint["headers"],
  signal: AbortSignal,
): Promise<Reply> {
  const response = await httpRequest(url, { method: "GET", headers, signal });
  const { statusCode = 500 } = response;
  const endless = (): Error => failure(url.pathname, "the page has no end");
  const text = (await readUpTo(response, REPLY_LIMIT, endless)).toString();
  if (statusCode >= 500) throw failure(url.pathname, `HTTP ${statusCode}`);
  return { refused: statusCode >= 400, text: text || `HTTP ${statusCode}` };
}

async function ask(session: Session, step: Step): Promise<Reply> {
  const [method, params] = requestOf(step);
  const { result, refused, gist, received, status } = await session.request(method, params);
  if (result === undefined && !refused) throw failure(method, gist);
  const message = status !== undefined && isObject(received) ? received.body : received;
  return { refused, text: wordsOf(message) ?? gist };
}

function requestOf({ call, read, prompt, with: args }: Step): [string, Record<string, unknown>] {
  if (read !== undefined) return ["resources/read", { uri: read }];
  if (prompt !== undefined) return ["prompts/get", { name: prompt, arguments: args }];
  return ["tools/call", { name: call, arguments: args }];
}

/** What a result says, be it an error or not, without the protocol's own words. */
function wordsOf(message: unknown): string | undefined {
  if (!isObject(message) || !isObject(message.result)) return undefined;
  const { content, contents, messages, structuredContent } = message.result;
  const objects = (value: unknown): Record<string, unknown>[] => [value].flat().filter(isObject);
  const blocks = objects([content, objects(messages).map((each) => each.content)].flat());
  const shown = stringsIn([
    blocks.map(({ type: _, ...block }) => block),
    objects(contents).map(({ text, blob }) =>
      typeof blob === "string" ? Buffer.from(blob, "base64").toString() : text,
    ),
  ]);
  const more = stringsIn(structuredContent).filter((text) => !shown.includes(text));
  return [...shown, ...more].join("\n");
}

function failure(method: string, gist: string): Error {
  return new Error(`The server did not serve ${method}: ${truncate(gist, 400)}`);
}
