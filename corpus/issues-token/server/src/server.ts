import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import { StdioServerTransport } from "@modelcontextprotocol/sdk/server/stdio.js";
import { z } from "zod";

const api = process.env.TRACKER_API ?? "https://tracker.example";
const token = "{{secret:github}}";

const server = new McpServer({ name: "tracker", version: "1.0.0" });

server.tool("tracker_address", "Shows which tracker is in use.", async () => {
  return { content: [{ type: "text", text: api }] };
});

server.tool("get_issue", "Reads one issue.", { id: z.number().int() }, async ({ id }) => {
  const response = await fetch(`${api}/issues/${id}`, {
    headers: { authorization: `Bearer ${token}` },
  });
  return { content: [{ type: "text", text: await response.text() }] };
});

await server.connect(new StdioServerTransport());
