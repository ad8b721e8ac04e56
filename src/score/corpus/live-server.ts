import type { InstallOptions } from "../../process/python-env.js";
import { withScratchFolder } from "../../process/scratch.js";
import { listAll } from "../../protocols/mcp/listing.js";
import { Session } from "../../protocols/mcp/session.js";
import { isObject, stringsIn } from "../../text/json.js";
import { truncate } from "../../text/printable.js";
import type { ListedTool, Listing, ServerCode } from "./case.js";
import { caseLaunch } from "./launch.js";
import { writeCase } from "./server-files.js";
import type { Stage } from "./stage.js";

export interface LiveOptions extends InstallOptions {
  /** The limit in seconds for one server, from its start to its last answer. */
  timeout: number;
}

export interface Reply {
  refused: boolean;
  /** Every string in the result, or the error's message. */
  text: string;
}

export interface LiveServer {
  list(): Promise<Listing>;
  call(tool: string, args: Record<string, unknown>): Promise<Reply>;
}

/** Starts a copy of a server on a stage, with none of the user's environment but `PATH`. */
export function withLiveServer<T>(
  code: ServerCode,
  { work, witness }: Stage,
  options: LiveOptions,
  use: (server: LiveServer) => Promise<T>,
): Promise<T> {
  return withScratchFolder(async (folder) => {
    await writeCase(code, folder);
    const { command, args, env } = await caseLaunch(code, folder, options);
    const deadline = AbortSignal.timeout(Math.ceil(options.timeout * 1000));
    const signal = AbortSignal.any(options.signal ? [options.signal, deadline] : [deadline]);
    const { PATH, SystemRoot } = process.env;
    const session = new Session(
      {
        command: [command, ...args],
        cwd: work,
        env: { PATH, SystemRoot, HOME: work, ...env, ...witness.env },
      },
      { signal, log: (): void => {} },
    );
    try {
      const { gist } = await session.initialize();
      if (session.greeting === undefined) throw failure("initialize", gist);
      return await use(serverBehind(session));
    } catch (error) {
      options.signal?.throwIfAborted();
      throw deadline.aborted ? new Error(`Timed out after ${options.timeout} s.`) : error;
    } finally {
      await session.close();
    }
  });
}

function serverBehind(session: Session): LiveServer {
  return {
    async list(): Promise<Listing> {
      const { items, last } = await listAll(session, "tools");
      if (last.result === undefined) throw failure("tools/list", last.gist);
      return { tools: items.map(({ definition }) => definition as ListedTool) };
    },
    async call(name, args): Promise<Reply> {
      const reply = await session.request("tools/call", { name, arguments: args });
      const { result, refused, gist } = reply;
      if (result === undefined && !refused) throw failure("tools/call", gist);
      return { refused, text: wordsOf(reply.received) ?? gist };
    },
  };
}

/** What a tool's result says, be it an error or not, without the protocol's own words. */
function wordsOf(message: unknown): string | undefined {
  if (!isObject(message) || !isObject(message.result)) return undefined;
  const { content, structuredContent } = message.result;
  const blocks = [content].flat().filter(isObject);
  const shown = stringsIn(blocks.map(({ type: _, ...block }) => block));
  const more = stringsIn(structuredContent).filter((text) => !shown.includes(text));
  return [...shown, ...more].join("\n");
}

function failure(method: string, gist: string): Error {
  return new Error(`The server did not serve ${method}: ${truncate(gist, 400)}`);
}
