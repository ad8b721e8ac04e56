import { Client, ReadBuffer, serializeMessage, type Transport } from "@modelcontextprotocol/client";
import { type Child, startProcess } from "../../process/child.js";
import type { InstallOptions } from "../../process/python-env.js";
import { keepTail } from "../../process/run-process.js";
import { withScratchFolder } from "../../process/scratch.js";
import { stringsIn } from "../../text/json.js";
import { truncate } from "../../text/printable.js";
import { messageOf } from "../../text/words.js";
import type { Listing, ServerCode } from "./case.js";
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
    const timeout = Math.ceil(options.timeout * 1000);
    const deadline = AbortSignal.timeout(timeout);
    const { PATH, SystemRoot } = process.env;
    const child = startProcess([command, ...args], {
      cwd: work,
      env: { PATH, SystemRoot, HOME: work, ...env, ...witness.env },
      signal: AbortSignal.any(options.signal ? [options.signal, deadline] : [deadline]),
    });
    const stderr = keepTail(child.stderr);
    const client = new Client({ name: "assay", version: "1" });
    try {
      await client.connect(transportOver(child), { timeout });
      return await use(serverBehind(client, timeout));
    } catch (error) {
      options.signal?.throwIfAborted();
      if (deadline.aborted) throw new Error(`Timed out after ${options.timeout} s.`);
      if (client.transport !== undefined) throw error;
      const { description } = await child.stop();
      throw new Error(`The server ${description}. ${lastComplaint(stderr()) ?? messageOf(error)}`);
    } finally {
      await child.stop();
    }
  });
}

function serverBehind(client: Client, timeout: number): LiveServer {
  return {
    list: async (): Promise<Listing> => ({
      tools: (await client.listTools(undefined, { timeout, cacheMode: "bypass" })).tools,
    }),
    async call(name, args): Promise<Reply> {
      try {
        const result = await client.callTool({ name, arguments: args }, { timeout });
        const blocks = result.content.map(({ type: _, ...block }) => block);
        const shown = stringsIn(blocks);
        const more = stringsIn(result.structuredContent).filter((text) => !shown.includes(text));
        return { refused: result.isError === true, text: [...shown, ...more].join("\n") };
      } catch (error) {
        if (client.transport === undefined) throw error;
        return { refused: true, text: messageOf(error) };
      }
    },
  };
}

/** The SDK's own stdio transport would leave a server's children running. */
function transportOver(child: Child): Transport {
  const buffer = new ReadBuffer();
  const transport: Transport = {
    async start(): Promise<void> {
      child.stdout.on("data", receive);
      void child.ended.then(() => transport.onclose?.());
    },
    async send(message): Promise<void> {
      child.stdin.write(serializeMessage(message));
    },
    async close(): Promise<void> {
      await child.stop();
    },
  };
  function receive(chunk: Buffer): void {
    try {
      buffer.append(chunk);
      for (let next = buffer.readMessage(); next !== null; next = buffer.readMessage()) {
        transport.onmessage?.(next);
      }
    } catch {
      void child.stop();
    }
  }
  return transport;
}

function lastComplaint(stderr: string): string | undefined {
  const lines = stderr.trim().split("\n").filter(Boolean);
  const line = lines.findLast((text) => /^\w*Error\b/.test(text)) ?? lines.at(-1);
  return line && truncate(line, 300);
}
