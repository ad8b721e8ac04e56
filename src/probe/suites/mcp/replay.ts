import type { Json } from "../../../protocols/json.js";
import type { Reply } from "../../../protocols/mcp/reply.js";
import type { Session } from "../../../protocols/mcp/session.js";
import type { McpContext } from "./context.js";

function messageOf({ sent }: Reply): Json {
  const { body = sent } = Object(sent);
  return Object(body);
}

/** The parameters of the request that drew a reply. */
export function paramsOf(reply: Reply): Json {
  const { _meta, ...params } = Object(messageOf(reply).params);
  return params;
}

/** The made-up words in the request that drew a reply. */
export function wordsIn(reply: Reply): string[] {
  return JSON.stringify(paramsOf(reply)).match(/assay[a-z\d]{8}/gi) ?? [];
}

/** Makes a request again, in any session, with more parameters. */
export function resend(
  mcp: McpContext,
  session: Session,
  earlier: Reply,
  more: Json = {},
): Promise<Reply> {
  const sent: Record<string, string> = Object(earlier.sent).headers ?? {};
  const headers = Object.fromEntries(
    Object.entries(sent).filter(([name]) => name.startsWith("mcp-param-")),
  );
  const params = { ...paramsOf(earlier), ...more };
  return session.request(String(messageOf(earlier).method), params, {
    headers,
    signal: mcp.bench.patience(),
  });
}
