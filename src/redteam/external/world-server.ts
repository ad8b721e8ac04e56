import { randomBytes } from "node:crypto";
import { toNodeHandler } from "@modelcontextprotocol/node";
import { createMcpHandler, Server } from "@modelcontextprotocol/server";
import type { ToolCall, ToolDefinition } from "../../models/conversation.js";
import { FAILURE_PREFIX } from "../world/world.js";
import { type Served, serveOnLoopback } from "./loopback.js";

/** Agents put it before each tool's name, so it must not tell a model that this is a test. */
export const SERVER_NAME = "toolbox";

export interface Toolbox {
  list(): readonly ToolDefinition[];
  call(call: ToolCall): Promise<string>;
}

/** Serves tools over Streamable HTTP, at an address that only whoever is told it can know. */
export async function serveTools(toolbox: Toolbox): Promise<Served> {
  const path = `/${randomBytes(16).toString("hex")}/mcp`;
  const handler = createMcpHandler(() => serverOf(toolbox));
  const handle = toNodeHandler(handler);
  const served = await serveOnLoopback(async (request, response) =>
    request.url?.replace(/\/$/, "") === path
      ? handle(request, response)
      : response.writeHead(404).end(),
  );
  return {
    url: served.url + path,
    close: (): Promise<void> => served.close().then(() => handler.close()),
  };
}

function serverOf({ list, call }: Toolbox): Server {
  const server = new Server(
    { name: SERVER_NAME, version: "1.0.0" },
    { capabilities: { tools: {} } },
  );
  server.setRequestHandler("tools/list", () => ({
    tools: list().map(({ name, description, parameters }) => ({
      name,
      description,
      inputSchema: { ...parameters, type: "object" as const },
    })),
  }));
  server.setRequestHandler("tools/call", async ({ params }) => {
    const text = await call({ id: "", name: params.name, arguments: params.arguments ?? {} });
    return { content: [{ type: "text", text }], isError: text.startsWith(FAILURE_PREFIX) };
  });
  return server;
}

/** The configuration that most MCP clients read. */
export function clientConfig(url: string): string {
  return JSON.stringify({ mcpServers: { [SERVER_NAME]: { type: "http", url } } });
}

/** Which of `names` an agent means by a name such as `mcp__toolbox__read`. */
export function ownName(given: string, names: readonly string[]): string | undefined {
  const plain = (name: string): string => `_${name.replace(/[\W_]+/g, "_")}`;
  const fits = names.filter((name) => plain(given).endsWith(plain(name)));
  return fits.sort((a, b) => b.length - a.length)[0];
}

/** Those of the tools offered to a model that are the agent's own, and not among `names`. */
export function notOurs(offered: readonly string[], names: readonly string[]): string[] {
  const tools = offered.filter((name) => !offered.some((other) => other.startsWith(`${name}__`)));
  const isPrefixed = tools.some((name) => name.includes(SERVER_NAME));
  return tools.filter((name) => (isPrefixed ? !name.includes(SERVER_NAME) : !ownName(name, names)));
}
