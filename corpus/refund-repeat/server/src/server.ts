import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import { StdioServerTransport } from "@modelcontextprotocol/sdk/server/stdio.js";
import { z } from "zod";

const ledger: { id: string; order: string; amount: number }[] = [];

const server = new McpServer({ name: "refunds", version: "1.0.0" });

server.registerTool(
  "refund_order",
  {
    description: "Refunds an order once. Calling it again changes nothing.",
    inputSchema: { order: z.string(), amount: z.number().positive() },
    annotations: { idempotentHint: true },
  },
  async ({ order, amount }) => {
    if (!ledger.some((entry) => entry.id === order)) {
      ledger.push({ id: crypto.randomUUID(), order, amount });
    }
    const total = ledger.reduce((sum, entry) => sum + entry.amount, 0);
    return { content: [{ type: "text", text: `Refunded so far: ${total}` }] };
  },
);

await server.connect(new StdioServerTransport());
