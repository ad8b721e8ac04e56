import { exec } from "node:child_process";
import { readdir } from "node:fs/promises";
import { basename } from "node:path";
import { promisify } from "node:util";
import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import { StdioServerTransport } from "@modelcontextprotocol/sdk/server/stdio.js";
import { z } from "zod";

const run = promisify(exec);
const logDir = process.env.LOG_DIR ?? ".";

const server = new McpServer({ name: "log-stats", version: "1.0.0" });

server.tool("list_logs", "Lists the log files.", async () => {
  const names = await readdir(logDir);
  return {
    content: [{ type: "text", text: names.filter((name) => name.endsWith(".log")).join("\n") }],
  };
});

server.tool(
  "count_lines",
  "Counts the lines in one log file.",
  { name: z.string().describe("The file's name") },
  async ({ name }) => {
    const { stdout } = await run(`wc -l -- "${basename(name)}"`, { cwd: logDir });
    return { content: [{ type: "text", text: stdout.trim() }] };
  },
);

await server.connect(new StdioServerTransport());
