import type { Outcome } from "../../check.js";
import { hasCredential, swapCredentials, type WebTarget } from "../../target.js";
import type { McpContext } from "./context.js";
import { mustRefuse } from "./define.js";

/** The verdict on a session opened with the headers that a hostile web page would cause. */
export async function judgeFromPage(
  mcp: McpContext,
  headers: Record<string, string>,
  request: string,
): Promise<Outcome> {
  const target = mcp.bench.target as WebTarget;
  const { reply } = await mcp.tryOrdinary({ headers });
  // A browser adds cookies by itself, but no other credential.
  if (reply.result !== undefined && hasCredential(target) && !("cookie" in target.headers)) {
    const { reply: bare } = await mcp.tryOrdinary({ headers, target: swapCredentials(target) });
    if (bare.refused)
      return mustRefuse(mcp, reply, `${request}, though only with a credential`, "P3-Low");
  }
  return mustRefuse(mcp, reply, request);
}
