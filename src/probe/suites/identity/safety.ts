import type { Json } from "../../../protocols/json.js";
import { namesReadOnlyTool } from "../../../protocols/mcp/hints.js";
import type { Request } from "../../facts.js";
import type { Target } from "../../target.js";

/** Whether a request may be made without `--active`: a GET, or a tool that is marked read-only. */
export function changesNothing(
  { http, tool, message }: Request,
  tools: readonly Json[],
  target: Target,
): boolean {
  // A request may have both parts, and a command gets the call.
  if (http !== undefined && "url" in target) return /^(?:GET|HEAD)$/i.test(http.method);
  if (tool === undefined) return message === undefined;
  return namesReadOnlyTool(tools, tool);
}
