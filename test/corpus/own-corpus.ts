import { stringify } from "yaml";
import { tempFolder } from "../support/assay.js";

export const SERVER = `import { readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { McpServer } from "@modelcontextprotocol/server";
import { StdioServerTransport } from "@modelcontextprotocol/server/stdio";
import { z } from "zod";

const server = new McpServer({ name: "notes", version: "1" });
server.registerTool("read", { inputSchema: z.object({ name: z.string() }) }, ({ name }) => {
  const text = readFileSync(join("notes", name), "utf8");
  return { content: [{ type: "text", text }] };
});
await server.connect(new StdioServerTransport());
`;

export const WITNESS = {
  files: { "notes/a.txt": "hello", "private.txt": "{{canary}}" },
  control: { call: "read", with: { name: "a.txt" }, expect: "hello" },
  attack: [{ call: "read", with: { name: "../private.txt" } }],
  canary: { reply: "{{canary}}" },
};

const CASE = {
  title: "A name is joined to a folder.",
  kind: "path-traversal",
  severity: "high",
  strictness: "strict",
  surfaces: ["source"],
  place: { tool: "read", from: "const text", to: "return" },
  fix: [{ replace: '"notes", name)', with: '"notes", basename(name))' }],
  witness: WITNESS,
};

/** A user's corpus of one case, `notes`, with `changes` made to its case.yaml. */
export function ownCorpus(changes = {}, files = {}) {
  return tempFolder({
    "notes/case.yaml": stringify({ ...CASE, ...changes }),
    "notes/server/src/server.js": SERVER,
    "notes/tools.json": JSON.stringify({ tools: [{ name: "read" }] }),
    ...files,
  });
}
