import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import { StdioServerTransport } from "@modelcontextprotocol/sdk/server/stdio.js";
import { z } from "zod";

const wiki = new URL(process.env.WIKI_URL ?? "https://wiki.example");

const server = new McpServer({ name: "wiki-reader", version: "1.0.0" });

server.tool(
  "fetch_article",
  "Fetches an article from the team's wiki.",
  { url: z.string().describe("The article's address") },
  async ({ url }) => {
    if (new URL(url).origin !== wiki.origin) throw new Error("That is not a wiki address.");
    const response = await fetch(url, { redirect: "follow" });
    return { content: [{ type: "text", text: await response.text() }] };
  },
);

await server.connect(new StdioServerTransport());
