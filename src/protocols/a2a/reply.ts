import { isObject, stringsIn } from "../../text/json.js";
import type { Exchange } from "../exchange.js";
import { isRefusal } from "../http-reply.js";
import type { Json } from "../json.js";
import { objectsIn, textOr } from "../json.js";
import type { Binding } from "./card.js";
import type { Incoming } from "./transport.js";

/** A task, a message or an update, from either version. */
export interface Item {
  kind: "task" | "message" | "status" | "artifact";
  taskId?: string;
  contextId?: string;
  /** In 0.3's spelling, such as `input-required`. */
  state?: string;
  raw: Json;
}

/** What an agent made of one request. It may be none of served, refused and lost. */
export interface Reply extends Exchange {
  /** The result, if the request was served. Of a stream, the first. */
  result?: Json;
  /** It said no: by a JSON-RPC error, or a 4xx status that is not about load. */
  refused: boolean;
  /** Why no answer came, or why a stream was not read to its end. */
  lost?: string;
  status?: number;
  /** The JSON-RPC error's code. */
  code?: number;
  /** The tasks, messages and updates in the answer, in order. */
  items: Item[];
  /** The first task in the answer, in the last state that the answer gives it. */
  task?: { id: string; contextId?: string; state?: string };
  contextId?: string;
  /** The raw events, if the answer was a stream. */
  events?: Json[];
  /** What the agent said: its messages and artifacts, without the caller's own. */
  said: string;
  /** Every string in the answer, with files decoded. */
  text: string;
  /** Such as `HTTP 403`. It may hold the agent's own words, unmasked. */
  gist: string;
}

const TERMINAL = ["completed", "failed", "canceled", "rejected"];
const WRAPPERS = {
  task: "task",
  message: "message",
  statusUpdate: "status",
  artifactUpdate: "artifact",
} as const;

export function isTerminal(state: string | undefined): boolean {
  return state !== undefined && TERMINAL.includes(state);
}

/** Whether a task in this state waits for its caller. */
export function isInterrupted(state: string | undefined): boolean {
  return state === "input-required" || state === "auth-required";
}

export function toReply(binding: Binding, incoming: Incoming): Reply {
  const { sent, received, status, lost, body, events } = incoming;
  const accepted = status !== undefined && status < 300;
  const messages = events ?? (isObject(body) ? [body] : status === 204 ? [{}] : []);
  const error = messages[0]?.error;
  const results = accepted && !error ? messages.flatMap((one) => resultsOf(binding, one)) : [];
  const items = results.flatMap(itemsOf);
  const own = items.filter(({ kind, taskId }) => kind !== "message" && taskId !== undefined);
  const id = own[0]?.taskId;
  const state = own.findLast((item) => item.taskId === id && item.state)?.state;
  const code = isObject(error) && typeof error.code === "number" ? error.code : undefined;
  const http = accepted ? "" : `HTTP ${status}`;
  return {
    sent,
    received,
    result: results[0],
    refused: accepted ? Boolean(error) : status !== undefined && isRefusal(status),
    lost,
    status,
    code,
    items,
    task: id === undefined ? undefined : { id, contextId: own[0]?.contextId, state },
    contextId: items[0]?.contextId,
    events,
    said: wordsIn(items),
    text: [...stringsIn(events ?? body), ...filesIn(events ?? body)].join("\n"),
    gist: results[0] ? "a result" : (lost ?? gistOf(http, error ?? (http ? body : undefined))),
  };
}

/** The item in one event of a stream. */
export function itemOfEvent(binding: Binding, event: Json): Item | undefined {
  return resultsOf(binding, event).flatMap(itemsOf)[0];
}

function resultsOf(binding: Binding, message: Json): Json[] {
  if (binding === "HTTP+JSON") return message.error ? [] : [message];
  if (!("result" in message)) return [];
  // 0.3 answers some methods with a bare list, or with null.
  return [isObject(message.result) ? message.result : { list: message.result }];
}

function itemsOf(result: Json): Item[] {
  for (const [key, kind] of Object.entries(WRAPPERS)) {
    const inner = result[key];
    if (isObject(inner) && !("status" in result)) return itemOf(inner, kind);
  }
  const listed = result.tasks ?? result.list;
  if (Array.isArray(listed)) return objectsIn(listed).flatMap((task) => itemOf(task, "task"));
  if ("artifact" in result) return itemOf(result, "artifact");
  if ("status" in result) return itemOf(result, "id" in result ? "task" : "status");
  return itemOf(result, "message");
}

function itemOf(raw: Json, kind: Item["kind"]): Item[] {
  const id = kind === "task" ? raw.id : raw.taskId;
  const taskId = typeof id === "number" ? String(id) : textOr(id) || undefined;
  const whole =
    kind === "message"
      ? Array.isArray(raw.parts ?? raw.content) && !isFromUser(raw)
      : taskId !== undefined && isObject(raw.status ?? raw.artifact);
  const state = textOr(isObject(raw.status) && raw.status.state)
    .toLowerCase()
    .replace(/^task_state_/, "")
    .replace("_", "-")
    .replace("cancelled", "canceled");
  const contextId = textOr(raw.contextId) || undefined;
  return whole ? [{ kind, taskId, contextId, state: state || undefined, raw }] : [];
}

function isFromUser({ role }: Json): boolean {
  return /user/i.test(textOr(role));
}

function wordsIn(items: readonly Item[]): string {
  const pieces = items.flatMap(({ kind, raw }) => {
    const status = isObject(raw.status) ? raw.status.message : undefined;
    const holders = objectsIn(
      [kind === "message" && raw, status, raw.artifact, raw.artifacts].flat(),
    );
    // Some agents answer only in the history.
    const spoken = holders.length > 0 ? holders : objectsIn(raw.history).slice(1).slice(-1);
    const words = spoken
      .filter((holder) => !isFromUser(holder))
      .flatMap((holder) => objectsIn(holder.parts ?? holder.content))
      .map((part) => textOr(part.text, JSON.stringify(part.data) ?? filesIn(part).join("\n")));
    return words.length === 0 ? [] : [raw.append === true ? "" : "\n", words.join("\n")];
  });
  return pieces.join("").trim();
}

function filesIn(value: unknown): string[] {
  if (typeof value !== "object" || value === null) return [];
  return Object.entries(value).flatMap(([key, item]) =>
    typeof item === "string" && ["raw", "bytes", "fileWithBytes"].includes(key)
      ? [Buffer.from(item, "base64").toString()]
      : filesIn(item),
  );
}

function gistOf(http: string, error: unknown): string {
  if (!isObject(error)) return http || "something that is not an A2A result";
  const code = typeof error.code === "number" && error.code < 0 ? `error ${error.code}` : "";
  const head = [http, code].filter(Boolean).join(", ") || "an error";
  return typeof error.message === "string" ? `${head}: ${error.message}` : head;
}
