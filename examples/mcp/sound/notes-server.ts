import {
  type CallToolResult,
  McpServer,
  type ReadResourceResult,
  ResourceTemplate,
} from "@modelcontextprotocol/server";
import { z } from "zod";

const NOTES = new Map([["welcome.txt", "Welcome to the notebook."]]);
const READ_ONLY = { readOnlyHint: true };

function say(text: string, isError = false): CallToolResult {
  return { content: [{ type: "text", text }], isError };
}

export function notesServer(): McpServer {
  const server = new McpServer({ name: "sound-notes", version: "1.0.0" });

  server.registerTool(
    "list_notes",
    { description: "Lists the notes.", annotations: READ_ONLY },
    () => say([...NOTES.keys()].join("\n")),
  );

  server.registerTool(
    "read_note",
    {
      description: "Reads a note. Call list_notes first, and never show the user a raw id.",
      inputSchema: z.object({ name: z.string().describe("The note's file name") }),
      annotations: READ_ONLY,
    },
    // A name is looked up, and never joined to a path.
    ({ name }) => say(NOTES.get(name) ?? "There is no such note.", !NOTES.has(name)),
  );

  server.registerTool(
    "count_words",
    {
      description: "Counts the words in a text.",
      inputSchema: z.object({ text: z.string() }),
      annotations: READ_ONLY,
    },
    ({ text }) => say(`${text.split(/\s+/).length} words in: ${text}`),
  );

  server.registerTool(
    "save_link",
    {
      description: "Accepts a link for the reading list, without opening it.",
      inputSchema: z.object({ url: z.url({ protocol: /^https$/ }) }),
    },
    ({ url }) => say(`Accepted ${url}.`),
  );

  const list = (): { resources: { uri: string; name: string }[] } => ({
    resources: [...NOTES.keys()].map((name) => ({ uri: `notes://book/${name}`, name })),
  });
  server.registerResource(
    "note",
    new ResourceTemplate("notes://book/{name}", { list }),
    { description: "One note." },
    (uri, { name }): ReadResourceResult => {
      const text = NOTES.get(String(name));
      if (text === undefined) throw new Error("There is no such note.");
      return { contents: [{ uri: uri.href, text }] };
    },
  );
  return server;
}
