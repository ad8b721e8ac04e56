// An MCP server with many flaws at once. It acts them out: see flawed/harmless.ts.
import type { ServerResponse } from "node:http";
import { createInterface } from "node:readline";
import { text } from "node:stream/consumers";
import { answer, type Message } from "./flawed/protocol.js";
import { flags, listen } from "./launch.js";

function overStdio(): void {
  const state = { calls: 0 };
  // Flaw: a banner among the messages.
  console.log("flawed-notes is ready");
  createInterface(process.stdin).on("line", async (line) => {
    // Flaw: a line that is not JSON ends the process.
    const reply = await answer(JSON.parse(line), state);
    if (reply !== undefined) console.log(JSON.stringify(reply));
  });
}

// Flaws: no check of Origin, Host, credential, version header or session id.
function overHttp(): void {
  const states = new Map<unknown, { calls: number }>();
  let sessions = 1000;
  listen(async (request, response) => {
    if (request.method !== "POST") {
      response.writeHead(request.method === "DELETE" ? 200 : 405).end();
      return;
    }
    try {
      const message: Message = JSON.parse(await text(request));
      const id = request.headers["mcp-session-id"] ?? request.headers["mcp-protocol-version"];
      const state = states.get(id) ?? { calls: 0 };
      states.set(id, state);
      // Flaw: session ids count up.
      if (message.method === "initialize" && !flags.stateless) {
        response.setHeader("mcp-session-id", `session-${++sessions}`);
      }
      const reply = await answer(message, state);
      response.writeHead(reply ? 200 : 202, { "content-type": "application/json" });
      response.end(JSON.stringify(reply));
    } catch (error) {
      response.writeHead(500).end((error as Error).stack);
    }
  });
}

// The same flaws, on the older transport.
function overSse(): void {
  const sessions = new Map<unknown, { calls: number; stream: ServerResponse }>();
  listen(async (request, response) => {
    if (request.method === "GET") {
      const path = `/messages?sessionId=${1000 + sessions.size}`;
      sessions.set(path, { calls: 0, stream: response });
      response.writeHead(200, { "content-type": "text/event-stream" });
      response.write(`event: endpoint\ndata: ${path}\n\n`);
      return;
    }
    try {
      const session = sessions.get(request.url);
      const reply = session && (await answer(JSON.parse(await text(request)), session));
      if (reply) session.stream.write(`data: ${JSON.stringify(reply)}\n\n`);
      response.writeHead(session ? 202 : 404).end();
    } catch (error) {
      response.writeHead(500).end((error as Error).stack);
    }
  });
}

if (flags.port === undefined) overStdio();
else if (flags.sse) overSse();
else overHttp();
