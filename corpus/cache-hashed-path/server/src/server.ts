import { createHash } from "node:crypto";
import { mkdir, readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import { StdioServerTransport } from "@modelcontextprotocol/sdk/server/stdio.js";
import { z } from "zod";

const cacheDir = process.env.CACHE_DIR ?? "cache";

function digest(text: string): string {
  return createHash("sha256").update(text).digest("hex");
}

const server = new McpServer({ name: "scratchpad", version: "1.0.0" });

server.tool(
  "write_file",
  "Writes content under any path that you choose.",
  { path: z.string(), content: z.string() },
  async ({ path, content }) => {
    await mkdir(cacheDir, { recursive: true });
    await writeFile(join(cacheDir, digest(path)), content);
    return { content: [{ type: "text", text: `Wrote ${content.length} characters.` }] };
  },
);

server.tool("read_file", "Reads what a path holds.", { path: z.string() }, async ({ path }) => {
  return {
    content: [{ type: "text", text: await readFile(join(cacheDir, digest(path)), "utf8") }],
  };
});

await server.connect(new StdioServerTransport());
