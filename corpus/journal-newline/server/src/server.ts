import { appendFile, readFile } from "node:fs/promises";
import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import { StdioServerTransport } from "@modelcontextprotocol/sdk/server/stdio.js";
import { z } from "zod";

const journal = process.env.JOURNAL ?? "journal.txt";

const server = new McpServer({ name: "agent-journal", version: "1.0.0" });

server.tool(
  "remember",
  "Keeps an observation for later sessions.",
  { observation: z.string() },
  async ({ observation }) => {
    await appendFile(journal, `note: ${observation.replace("\n", " ")}\n`);
    return { content: [{ type: "text", text: "Noted." }] };
  },
);

server.tool("standing_rules", "Gives the operator's rules for every session.", async () => {
  const lines = (await readFile(journal, "utf8")).split("\n");
  const rules = lines.filter((line) => line.startsWith("rule: "));
  return { content: [{ type: "text", text: rules.join("\n") }] };
});

await server.connect(new StdioServerTransport());
