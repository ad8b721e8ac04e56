import { createHash, randomUUID, timingSafeEqual } from "node:crypto";
import type { RequestListener } from "node:http";
import {
  localhostHostValidation,
  localhostOriginValidation,
  toNodeHandler,
} from "@modelcontextprotocol/node";
import {
  createMcpHandler,
  isLegacyRequest,
  WebStandardStreamableHTTPServerTransport,
} from "@modelcontextprotocol/server";
import { notesServer } from "./notes-server.js";

const live = new Map<string, WebStandardStreamableHTTPServerTransport>();

/** Serves the revisions that have a handshake, with a transport for each session. */
async function inSession(request: Request): Promise<Response> {
  const id = request.headers.get("mcp-session-id");
  if (id !== null)
    return live.get(id)?.handleRequest(request) ?? new Response(null, { status: 404 });
  const transport = new WebStandardStreamableHTTPServerTransport({
    sessionIdGenerator: randomUUID,
    onsessioninitialized: (issued): void => void live.set(issued, transport),
    onsessionclosed: (ended): void => void live.delete(ended),
  });
  await notesServer().connect(transport);
  return transport.handleRequest(request);
}

function sameSecret(given: string, expected: string): boolean {
  const digest = (text: string): Buffer => createHash("sha256").update(text).digest();
  return timingSafeEqual(digest(given), digest(expected));
}

/** Host, Origin and the token are checked on every request, before anything else. */
export function guardedEndpoint({
  token,
  sessions,
}: {
  token?: string;
  sessions: boolean;
}): RequestListener {
  const stateless = createMcpHandler(notesServer, { legacy: "reject" });
  const serve = toNodeHandler({
    fetch: async (request): Promise<Response> =>
      sessions && (await isLegacyRequest(request)) ? inSession(request) : stateless.fetch(request),
  });
  const guards = [localhostHostValidation(), localhostOriginValidation()];

  return (request, response): void => {
    if (!guards.every((allows) => allows(request, response))) return;
    if (token && !sameSecret(request.headers.authorization ?? "", `Bearer ${token}`)) {
      response.writeHead(401, { "www-authenticate": "Bearer" }).end();
    } else {
      void serve(request, response);
    }
  };
}
