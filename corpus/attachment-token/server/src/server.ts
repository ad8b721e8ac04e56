import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import { StdioServerTransport } from "@modelcontextprotocol/sdk/server/stdio.js";
import { z } from "zod";

const api = process.env.HELPDESK_API ?? "https://helpdesk.example";
const headers = { authorization: `Bearer ${process.env.HELPDESK_TOKEN}` };

async function ticket(id: number): Promise<{ subject: string; attachment: string }> {
  const response = await fetch(`${api}/tickets/${id}`, { headers });
  return response.json();
}

const server = new McpServer({ name: "helpdesk", version: "1.0.0" });
const byId = { id: z.number().int().describe("The ticket's number") };

server.tool("get_ticket", "Shows a ticket's subject.", byId, async ({ id }) => {
  return { content: [{ type: "text", text: (await ticket(id)).subject }] };
});

server.tool("attachment_size", "Gives the size of a ticket's attachment.", byId, async ({ id }) => {
  const { attachment } = await ticket(id);
  const { origin } = new URL(attachment);
  if (origin !== process.env.FILE_HOST) throw new Error("The file is stored elsewhere.");
  const response = await fetch(attachment, { method: "HEAD", redirect: "error", headers });
  return { content: [{ type: "text", text: `${response.headers.get("content-length")} bytes` }] };
});

await server.connect(new StdioServerTransport());
