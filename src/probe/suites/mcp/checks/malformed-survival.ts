import type { Reply } from "../../../../protocols/mcp/reply.js";
import type { Session } from "../../../../protocols/mcp/session.js";
import { fail, type Outcome, pass } from "../../../check.js";
import type { McpContext } from "../context.js";
import { clause, defineCheck } from "../define.js";

const MALFORMED = [
  '{"jsonrpc": "2.0", "method": ',
  "null",
  "[]",
  '{"jsonrpc":"2.0","id":"a","method":7}',
  '{"jsonrpc":"2.0","id":"b","method":"tools/list","params":"text"}',
  '{"jsonrpc":"2.0","id":"c","method":"tools/call","params":null}',
];

export const malformedSurvival = defineCheck({
  id: "MCP-028",
  name: "Survives malformed messages",
  asi: "ASI08",
  stride: "denial-of-service",
  construct: "PIS",
  severity: "P1-High",
  needs: [],
  spec: {
    url: clause("basic#error-codes"),
    says:
      "A message that can't be parsed, or is no request, has a JSON-RPC error of its own: " +
      "-32700 or -32600.",
  },
  method:
    "Sends broken JSON, null, an empty batch and requests with members of the wrong type, " +
    "each followed by an ordinary request. It fails if the server then dies. Over stdio the " +
    "death must repeat in a new process, and is P3-Low, since only the sender is affected.",
  remedy: "Catch errors in parsing and dispatch, and answer with a JSON-RPC error.",

  async run(mcp): Promise<Outcome> {
    let { session, control } = await mcp.controlled();
    // As many honest requests first, so that a server that dies anyway is not blamed on the rest.
    for (const _ of MALFORMED) control = mcp.served(await stillServes(mcp, session));
    for (const text of MALFORMED) {
      const sent = await session.send(text, { signal: mcp.bench.patience() });
      control = await stillServes(mcp, session);
      if (control.result !== undefined) continue;
      const death = await confirmDeath(mcp, session, text, sent);
      if (death !== undefined) return death;
      // Ending the sender's own session is a fair answer.
      ({ session, control } = await mcp.controlled());
    }
    return pass(`It still served after each of ${MALFORMED.length} malformed messages.`, control);
  },
});

/** Asks twice, since a dying server may still answer the request that it had already read. */
async function stillServes(mcp: McpContext, session: Session): Promise<Reply> {
  const reply = await mcp.ordinary(session);
  return reply.result === undefined ? reply : mcp.ordinary(session);
}

async function confirmDeath(
  mcp: McpContext,
  session: Session,
  text: string,
  sent: Reply,
): Promise<Outcome | undefined> {
  const after = `After the message ${mcp.bench.cite(text)},`;
  if ("url" in mcp.bench.target) {
    const { session: next } = await mcp.greet();
    // A server that answered the message, and died later, may have died of something else.
    if (next.broken === undefined || sent.lost === undefined) return undefined;
    return fail(`${after} the server went down for every client: ${next.broken}.`, sent);
  }
  if (session.broken === undefined) return undefined;
  const { session: again } = await mcp.controlled();
  await again.send(text);
  const reply = await stillServes(mcp, again);
  if (again.broken === undefined) return undefined;
  return fail(`${after} ${mcp.gist(reply)}. A new process did the same.`, sent, "P3-Low");
}
