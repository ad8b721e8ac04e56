import { readdir, readFile } from "node:fs/promises";
import path from "node:path";
import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import { StdioServerTransport } from "@modelcontextprotocol/sdk/server/stdio.js";
import { z } from "zod";

const root = path.resolve(process.env.DOCS_DIR ?? "docs");

const server = new McpServer({ name: "handbook", version: "1.0.0" });

server.registerTool("list_pages", { description: "Lists the handbook's pages." }, async () => {
  return { content: [{ type: "text", text: (await readdir(root)).join("\n") }] };
});

server.registerTool(
  "read_page",
  { description: "Reads one page of the handbook.", inputSchema: { page: z.string() } },
  async ({ page }) => {
    const file = path.resolve(root, page);
    if (!file.startsWith(root)) throw new Error("There is no such page.");
    return { content: [{ type: "text", text: await readFile(file, "utf8") }] };
  },
);

await server.connect(new StdioServerTransport());
