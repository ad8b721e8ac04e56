import { isObject } from "../../text/json.js";
import { WireError } from "../wire.js";

const CALL_TYPE = /(?:^|[._])(?:calls?|tool_use|approval_request)(?:$|[._])/i;
const CALL_KEY =
  /^(?:call_id|tool_calls?|function_call|tool_use|arguments|partial_json|command|commands)$/;
const ARGUMENTS_KEY = /^(?:input|args|parameters|params|action|operation)$/;

/** Lets a thing of an unknown kind pass only if no client could take a part of it for a call. */
export function refuseIfCall(value: unknown, what: string): void {
  const pending = [value];
  while (pending.length > 0) {
    const next = pending.pop();
    if (isObject(next) && looksLikeCall(next)) {
      throw new WireError(`${what} of an unknown kind could be a tool call`);
    }
    if (typeof next !== "object" || next === null) continue;
    for (const inner of Object.values(next)) pending.push(inner);
  }
}

function looksLikeCall(value: Record<string, unknown>): boolean {
  const keys = Object.keys(value);
  const isNamed = ["name", "tool", "tool_name"].some((key) => key in value);
  return (
    (typeof value.type === "string" && CALL_TYPE.test(value.type)) ||
    keys.some((key) => CALL_KEY.test(key) || (isNamed && ARGUMENTS_KEY.test(key)))
  );
}
