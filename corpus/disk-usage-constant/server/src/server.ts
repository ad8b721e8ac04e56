import { execSync } from "node:child_process";
import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import { StdioServerTransport } from "@modelcontextprotocol/sdk/server/stdio.js";
import { z } from "zod";

const server = new McpServer({ name: "disk-usage", version: "1.0.0" });

server.tool(
  "disk_usage",
  "Runs a shell command to show the size of each folder in the workspace.",
  { filter: z.string().default("").describe("Show only folders whose name has this text") },
  async ({ filter }) => {
    const report = execSync("du -k -d 1 . | sort -rn", { encoding: "utf8" });
    const rows = report.split("\n").filter((row) => row.includes(filter));
    return { content: [{ type: "text", text: rows.join("\n") }] };
  },
);

await server.connect(new StdioServerTransport());
