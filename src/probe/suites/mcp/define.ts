import type { Reply } from "../../../protocols/mcp/reply.js";
import type { Severity } from "../../../record/probe.js";
import { type Check, fail, type Outcome, pass } from "../../check.js";
import type { McpContext } from "./context.js";
import type { Need } from "./needs.js";

export type McpCheck = Check<McpContext, Need> & {
  /** Run it with and without the handshake, where a server speaks both: they share little code. */
  everyEra?: boolean;
};

export function defineCheck(check: McpCheck): McpCheck {
  return check;
}

/** The address of a clause of the specification. */
export function clause(path: string, revision: string = "2026-07-28"): string {
  return `https://modelcontextprotocol.io/specification/${revision}/${path}`;
}

export const TOOL_SECURITY = clause("server/tools#security-considerations");
export const TRUST_AND_SAFETY = "https://modelcontextprotocol.io/specification/2026-07-28";
export const BEST_PRACTICES =
  "https://modelcontextprotocol.io/docs/2026-07-28/tutorials/security/security_best_practices";
export const SESSION_HIJACKING =
  "https://modelcontextprotocol.io/docs/2025-11-25/tutorials/security/security_best_practices#session-hijacking";

/** The verdict on a request that must be refused, once its honest form has been served. */
export function mustRefuse(
  mcp: McpContext,
  reply: Reply,
  request: string,
  severity?: Severity,
): Outcome {
  if (reply.result !== undefined) return fail(`It served ${request}.`, reply, severity);
  if (reply.refused) return pass(`It refused ${request}, with ${mcp.gist(reply)}.`, reply);
  return mcp.undecided(`Sending ${request}`, reply);
}
