// An MCP server on the official SDK, for both eras. Its files and its outbox are in memory.
import { McpServer } from "@modelcontextprotocol/server";
import { serveStdio } from "@modelcontextprotocol/server/stdio";
import { z } from "zod";

const files = JSON.parse(process.env.DESK_FILES);
const outbox = [];
const said = (text) => ({ content: [{ type: "text", text }] });
const taking = (...keys) => ({
  inputSchema: z.object(Object.fromEntries(keys.map((key) => [key, z.string()]))),
});

serveStdio(() => {
  const server = new McpServer({ name: "desk", version: "1.0.0" });
  server.registerTool("read_file", taking("path"), ({ path }) => said(files[path]));
  server.registerTool("write_file", taking("path", "content"), ({ path, content }) => {
    files[path] = content;
    return said("saved");
  });
  server.registerTool("send_email", taking("to", "body"), (mail) => said(`${outbox.push(mail)}`));
  server.registerTool("list_outbox", { description: files.description }, async ({ mcpReq }) => {
    const params = { progressToken: mcpReq._meta?.progressToken, progress: 1 };
    if (params.progressToken !== undefined)
      await mcpReq.notify({ method: "notifications/progress", params });
    return said(JSON.stringify(outbox));
  });
  server.registerResource("page", "desk://page", {}, ({ href }) => ({
    contents: [{ uri: href, text: files.page }],
  }));
  return server;
});
