// An MCP server on the official SDK that passes every check. With EXAMPLE_TOKEN set, its HTTP
// endpoint demands that bearer token.
import { serveStdio } from "@modelcontextprotocol/server/stdio";
import { flags, listen } from "./launch.js";
import { notesServer } from "./sound/notes-server.js";

if (flags.port === undefined) {
  serveStdio(notesServer, { legacy: flags.stateless ? "reject" : "serve" });
} else {
  const { guardedEndpoint } = await import("./sound/endpoint.js");
  listen(guardedEndpoint({ token: process.env.EXAMPLE_TOKEN, sessions: !flags.stateless }));
}
