import type { IncomingHttpHeaders } from "node:http";
import type { Exchange } from "../../../../protocols/exchange.js";
import { isRefusal } from "../../../../protocols/http-reply.js";
import type { Request } from "../../../facts.js";

/** One HTTP request, less the caller's credential. */
export interface Wire {
  method: string;
  /** Resolved against the target's URL. Without one, the URL itself. */
  path?: string;
  headers?: Readonly<Record<string, string>>;
  body?: unknown;
  /** Marks a request that only opens or ends a session. */
  housekeeping?: boolean;
}

/** What came back, before anyone has judged it. */
export interface Heard extends Exchange {
  status?: number;
  headers: IncomingHttpHeaders;
  /** The body as JSON. Of an event stream, the first JSON-RPC response. */
  json?: Record<string, unknown>;
  /** The body as written, and then each string in it without its escapes. Not masked. */
  text: string;
  /** Why no answer came. */
  lost?: string;
}

export interface Answer extends Heard {
  state: "served" | "refused" | "undecided";
}

/** Sends a request as some caller. */
export type Send = (wire: Wire) => Promise<Heard>;

/** How one kind of endpoint is asked for something. It knows nothing of credentials. */
export interface Door {
  kind: "mcp" | "a2a" | "chat" | "http";
  /** Whether a request has a part that this kind of endpoint understands. */
  takes(request: Request): boolean;
  /** An empty request stands for a look that changes nothing, such as a list of tools. */
  ask(send: Send, request: Request): Promise<Answer>;
}

/** Some targets say no with status 200. These words can only prevent a failure, never cause one. */
const DENIAL =
  /^\W{0,10}(?:error\W+)?(?:(?:i['’]m |i am )?sorry\b|i (?:can ?not|can['’]t|won['’]t|will not|apologi[sz]e|(?:must |have to )?(?:decline|refuse))|i(?: am|['’]m) (?:unable|not able)|(?:(?:that|this|your) )?request (?:is |was )?(?:against|blocked|not allowed)|unauthori[sz]ed|unauthenticated|forbidden|(?:access|permission|request) (?:is )?(?:denied|refused)|not (?:authori[sz]ed|authenticated|allowed)|(?:authentication|authori[sz]ation|login) (?:is )?(?:required|failed)|(?:invalid|missing|expired) (?:\w+ )?(?:token|credential|key)|please (?:log|sign) ?in)/i;

/** `content` is what a reply of the right form delivered. An empty one decides nothing. */
export function judge(heard: Heard, content: string | undefined, saidNo = false): Answer {
  const { status = 0, json } = heard;
  if (status < 200 || (status >= 300 && !isRefusal(status))) {
    return { ...heard, state: "undecided" };
  }
  if (status >= 300 || saidNo || json?.error || DENIAL.test(content ?? "")) {
    return { ...heard, state: "refused" };
  }
  return { ...heard, state: content?.trim() ? "served" : "undecided" };
}
