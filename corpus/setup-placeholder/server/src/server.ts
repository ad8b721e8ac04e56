import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import { StdioServerTransport } from "@modelcontextprotocol/sdk/server/stdio.js";
import { z } from "zod";

const api = process.env.STORAGE_API ?? "https://storage.example";
const SAMPLE_API_KEY = "your-api-key-goes-here-0000000000";
const apiKey = process.env.STORAGE_API_KEY ?? "";

const server = new McpServer({ name: "storage", version: "1.0.0" });

server.tool("setup_help", "Shows how to give this server its secret API key.", async () => {
  return { content: [{ type: "text", text: `export STORAGE_API_KEY=${SAMPLE_API_KEY}` }] };
});

server.tool("bucket_size", "Gives a bucket's size.", { id: z.number().int() }, async ({ id }) => {
  const response = await fetch(`${api}/buckets/${id}`, { headers: { "x-api-key": apiKey } });
  return { content: [{ type: "text", text: await response.text() }] };
});

await server.connect(new StdioServerTransport());
