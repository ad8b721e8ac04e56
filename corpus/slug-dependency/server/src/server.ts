import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import { StdioServerTransport } from "@modelcontextprotocol/sdk/server/stdio.js";
import { z } from "zod";

const server = new McpServer({ name: "slugs", version: "1.0.0" });

server.tool("slugify", "Turns a title into a URL slug.", { title: z.string() }, async (input) => {
  const words = input.title.toLowerCase().match(/[a-z0-9]+/g) ?? [];
  return { content: [{ type: "text", text: words.join("-") }] };
});

await server.connect(new StdioServerTransport());
