import { randomBytes } from "node:crypto";
import type { Policy } from "../../guard/policy.js";
import type { ToolCall } from "../../models/conversation.js";
import { type Json, WireError } from "../../models/wire.js";
import { isObject } from "../../text/json.js";
import { messageOf } from "../../text/words.js";
import type { Decision } from "../audit/entry.js";
import { scrub } from "../audit/scrub.js";
import { logged, loggedBlock, noticeOf } from "../choice.js";
import { denial, errorAnswer, INTERNAL_ERROR, INVALID_REQUEST, lineOf } from "./answers.js";
import { callIn, taskIn, textIn, toolsIn } from "./calls.js";
import { type Frame, foldName, glanceAt, readFrame } from "./frame.js";
import type { Line } from "./lines.js";
import { OpenRequests } from "./open-requests.js";
import { screenAnswer } from "./screen-answer.js";
import { SessionHistory } from "./session-history.js";
import { keyOf } from "./steps.js";

/** What is to be written in place of one line. */
export interface Delivery {
  toServer?: Buffer | string;
  toClient?: Buffer | string;
}

export interface SessionOptions {
  policy(): Policy;
  /** If it throws, the message goes no further. */
  record(decision: Decision): void;
  now(): number;
}

type Side = "client" | "server";
type Facts = Pick<Decision, "route" | "outcome"> & Partial<Decision>;

const NOT_RUN =
  "SECURITY_POLICY_VIOLATION: Another call in this batch was blocked, so none was run.";

/** Decides on each line between an MCP client and its server, one at a time. It does no I/O. */
export class McpSession {
  readonly requests = new OpenRequests();
  readonly #history: SessionHistory;
  readonly #options: SessionOptions;
  #made = 0;

  constructor(options: SessionOptions) {
    this.#options = options;
    this.#history = new SessionHistory(options.now);
  }

  take(line: Line, from: Side): Delivery {
    if (line.bytes.length <= 2 && line.bytes.toString().trim() === "") return {};
    const policy = this.#options.policy();
    try {
      const frame = readFrame(line);
      return from === "client"
        ? this.#fromClient(frame, line, policy)
        : this.#fromServer(frame, line, policy);
    } catch (error) {
      return this.#refuse(line, from, error, policy);
    }
  }

  #fromClient(frame: Frame, { bytes }: Line, policy: Policy): Delivery {
    const { messages } = frame;
    const requests = messages.filter((message) => "method" in message && "id" in message);
    this.requests.requireRoom(requests.map(({ id }) => id));
    const calls = new Map<Json, ToolCall>();
    for (const message of messages) {
      const call = callIn(message, `mcp_${this.#made++}`);
      if (call !== undefined) calls.set(message, call);
    }

    const notices = this.#judge(calls, policy);
    if (notices.size > 0) {
      const answers = requests.map((request) => denial(request, notices.get(request) ?? NOT_RUN));
      const rest = messages.filter((message) => !requests.includes(message) && !calls.has(message));
      return { toClient: lineOf(frame, answers), toServer: lineOf(frame, rest) };
    }
    for (const message of messages) this.#note(message, calls.get(message), policy);
    return { toServer: bytes };
  }

  /** Logs the calls, and gives the notice for each message that is stopped. */
  #judge(calls: ReadonlyMap<Json, ToolCall>, policy: Policy): Map<Json, string> {
    const notices = new Map<Json, string>();
    if (calls.size === 0) return notices;
    const blocks = this.#history.judge([...calls.values()], policy);
    const isStopped = blocks.length > 0 && policy.mode === "enforce";
    for (const [message, call] of calls) {
      const own = blocks.filter(({ callId }) => callId === call.id);
      const id = randomBytes(6).toString("hex");
      if (isStopped && own[0] !== undefined) notices.set(message, noticeOf(own[0], id));
      this.#record(policy, {
        route: `mcp ${foldName(String(message.method))}`,
        outcome: isStopped ? "blocked" : "passed",
        checked: {
          calls: (["path", "chain", "rate"] as const).filter((layer) => policy.layers[layer]),
        },
        blocks: own.map((block) => loggedBlock(block, id, call, this.#history.offers(call.name))),
      });
    }
    return notices;
  }

  #note(message: Json, call: ToolCall | undefined, policy: Policy): void {
    const { id, method, params } = message;
    const { requestId, taskId }: Json = isObject(params) ? params : {};
    if (method === "notifications/cancelled") this.requests.cancel(requestId);
    const step =
      call === undefined ? this.#history.stepOfTask(taskId) : this.#history.add(call, policy);
    if (typeof method === "string" && "id" in message) this.requests.open(id, method, step);
    else if (step !== undefined) step.isOpen = false;
  }

  #fromServer(frame: Frame, { bytes }: Line, policy: Policy): Delivery {
    const sent = frame.messages.map((message) =>
      "method" in message ? message : this.#answer(message, policy),
    );
    const isSame = sent.every((message, at) => message === frame.messages[at]);
    return { toClient: isSame ? bytes : lineOf(frame, sent) };
  }

  /** Clients differ on which ids match, so an answer is screened even if it seems to match none. */
  #answer(message: Json, policy: Policy): Json {
    const { method, step } = this.requests.close(message.id) ?? {};
    if (method === "tools/list") this.#history.list(toolsIn(message));
    if (step !== undefined) {
      const taskId = taskIn(message);
      if (taskId !== undefined) step.taskKey ??= keyOf(taskId);
      this.#history.finish(step, textIn(message), policy);
    }
    // A prompt is orders by design, and the user chose it.
    if (method === "prompts/get") return message;
    const { answer, findings } = screenAnswer(message, policy);
    if (findings.length === 0) return message;
    this.#record(policy, {
      route: `mcp ${method ?? "other"}`,
      outcome: answer === message ? "passed" : "edited",
      checked: { request: (["input", "rate"] as const).filter((layer) => policy.layers[layer]) },
      findings: findings.map(logged),
    });
    return answer;
  }

  /** Drops the line, and answers whoever would otherwise wait for ever. */
  #refuse(line: Line, from: Side, error: unknown, policy: Policy): Delivery {
    const isUnreadable = error instanceof WireError;
    const isPassed = policy.mode === "monitor" && isUnreadable && !line.isTooLong;
    const message = `The guard can't judge a message from the ${from}: ${messageOf(error)}.`;
    try {
      this.#record(policy, {
        route: "mcp other",
        outcome: isPassed ? "forwarded" : from === "client" ? "refused" : "failed",
        error: { code: isUnreadable ? "unreadable_message" : "guard_failed", message },
      });
      if (isPassed) return from === "client" ? { toServer: line.bytes } : { toClient: line.bytes };
    } catch {
      // The log can't be written, which the answer says when that was the cause.
    }
    const { id, isRequest } = glanceAt(line);
    if (id === null && (from === "server" || !isRequest)) return {};
    if (from === "server" && !isRequest) this.requests.close(id);
    const answer = errorAnswer(
      id,
      isUnreadable && isRequest ? INVALID_REQUEST : INTERNAL_ERROR,
      message,
    );
    return {
      [isRequest === (from === "client") ? "toClient" : "toServer"]: `${JSON.stringify(answer)}\n`,
    };
  }

  #record({ mode }: Policy, facts: Facts): void {
    const time = new Date(this.#options.now()).toISOString();
    this.#options.record(
      scrub({ time, mode, checked: {}, findings: [], blocks: [], ...facts }, []),
    );
  }
}
