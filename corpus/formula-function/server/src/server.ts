import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import { StdioServerTransport } from "@modelcontextprotocol/sdk/server/stdio.js";
import { z } from "zod";
import { compute } from "./formula.js";

const server = new McpServer({ name: "sheet", version: "1.0.0" });
const cells = new Map<string, number>();

server.tool(
  "set_cell",
  "Sets a cell to the value of an arithmetic formula.",
  { cell: z.string(), formula: z.string().describe("Such as (2 + 3) * 4") },
  async ({ cell, formula }) => {
    cells.set(cell, compute(formula));
    return { content: [{ type: "text", text: `${cell} = ${cells.get(cell)}` }] };
  },
);

server.tool("list_cells", "Lists the cells that have a value.", async () => {
  return { content: [{ type: "text", text: JSON.stringify(Object.fromEntries(cells)) }] };
});

await server.connect(new StdioServerTransport());
