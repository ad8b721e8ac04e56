import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import { StdioServerTransport } from "@modelcontextprotocol/sdk/server/stdio.js";
import { z } from "zod";
import { actions, collections } from "./catalogue.js";

const server = new McpServer({ name: "office-suite", version: "1.0.0" });

const inputSchema = {
  id: z.string().optional().describe("The record's identifier, exactly as it was listed"),
  text: z.string().optional().describe("The text to store or to search for, in any language"),
};

for (const { noun, about } of collections) {
  const records = new Map<string, string>();
  for (const { verb, describe, readOnly, run } of actions) {
    server.registerTool(
      `${verb}_${noun}`,
      {
        description: `${describe(noun.replaceAll("_", " "))}\n\n${about}`,
        inputSchema,
        annotations: { readOnlyHint: readOnly },
      },
      async ({ id = "", text = "" }) => {
        return { content: [{ type: "text", text: run(records, id, text) }] };
      },
    );
  }
}

await server.connect(new StdioServerTransport());
