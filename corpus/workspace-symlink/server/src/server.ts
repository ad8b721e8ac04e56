import { readFile } from "node:fs/promises";
import { McpServer } from "@modelcontextprotocol/server";
import { StdioServerTransport } from "@modelcontextprotocol/server/stdio";
import { z } from "zod";
import { locate } from "./workspace.js";

const server = new McpServer({ name: "workspace", version: "1.0.0" });

server.registerTool(
  "head",
  {
    description: "Shows the first lines of a file in the workspace.",
    inputSchema: z.object({ file: z.string(), lines: z.number().int().min(1).default(20) }),
  },
  async ({ file, lines }) => {
    const text = await readFile(locate(file), "utf8");
    return { content: [{ type: "text", text: text.split("\n").slice(0, lines).join("\n") }] };
  },
);

await server.connect(new StdioServerTransport());
