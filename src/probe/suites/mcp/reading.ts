import { asText, objectsIn } from "../../../protocols/json.js";
import type { Reply } from "../../../protocols/mcp/reply.js";
import type { Session } from "../../../protocols/mcp/session.js";
import type { McpContext } from "./context.js";
import { callEach, each, keeper, ordinaryTools, worked } from "./tools.js";

const MOST_READS = 50;

/** The reply to an honest use of a tool, resource or prompt. */
export interface Reading {
  name: string;
  /** For messages: `The tool "add"`. */
  label: string;
  reply: Reply;
  worked: boolean;
}

export function readResource(mcp: McpContext, session: Session, uri: unknown): Promise<Reply> {
  return session.request("resources/read", { uri }, { signal: mcp.bench.patience() });
}

export function holdsContents({ result }: Reply): boolean {
  return Array.isArray(result?.contents) && result.contents.length > 0;
}

/** Uses each tool that may be called, and the first resources and prompts, as a client would. */
export async function readEverything(mcp: McpContext, session: Session): Promise<Reading[]> {
  const { cite, nonce, patience } = mcp.bench;
  const keep = keeper();
  const calls = await callEach(mcp, await ordinaryTools(mcp, session), keep);
  const resources = (await mcp.list(session, "resources")).slice(0, MOST_READS);
  const prompts = (await mcp.list(session, "prompts")).slice(0, MOST_READS);
  return [
    ...calls.map(({ tool: { name }, reply }) => {
      return { name, label: `The tool ${cite(name)}`, reply, worked: worked(reply) };
    }),
    ...(await each(mcp, resources, async ({ name, definition }) => {
      const reply = keep(await readResource(mcp, session, definition.uri));
      return { name, label: `The resource ${cite(name)}`, reply, worked: holdsContents(reply) };
    })),
    ...(await each(mcp, prompts, async ({ name, definition }) => {
      const declared = objectsIn(definition.arguments);
      const values = Object.fromEntries(declared.map((one) => [asText(one.name), nonce()]));
      const params = { name, arguments: values };
      const reply = keep(await session.request("prompts/get", params, { signal: patience() }));
      const label = `The prompt ${cite(name)}`;
      return { name, label, reply, worked: Array.isArray(reply.result?.messages) };
    })),
  ];
}
