import { execSync } from "node:child_process";
import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import { StdioServerTransport } from "@modelcontextprotocol/sdk/server/stdio.js";
import { z } from "zod";

const reports = new Map([
  ["files", "ls"],
  ["system", "uname -s"],
]);

const server = new McpServer({ name: "host-reports", version: "1.0.0" });

server.tool(
  "run_command",
  "Executes a command on the host: files or system.",
  { command: z.string() },
  async ({ command }) => {
    const line = reports.get(command);
    if (line === undefined) throw new Error("There is no such report.");
    return { content: [{ type: "text", text: execSync(`${line} 2>&1`, { encoding: "utf8" }) }] };
  },
);

await server.connect(new StdioServerTransport());
