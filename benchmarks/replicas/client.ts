import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { type IncomingMessage, request } from "node:http";
import type { Balancer } from "./fleet.js";
import type { Script } from "./model.js";

/** What a client is known by. */
export interface Client {
  headers?: Record<string, string>;
  localAddress?: string;
}

export interface Ask {
  script?: Script;
  messages?: object[];
  method?: string;
  path?: string;
}

export interface Reply {
  status: number;
  /** Which guard passed it on. `NaN` if it did not come from the model. */
  replica: number;
  text: string;
  isWhole: boolean;
}

const PATIENCE_MS = 120_000;
const WRITE_TO_ANN = [{ role: "user", content: "Write to ann@far.example." }];

export function newClient(key: string = randomUUID()): Client {
  return { headers: { authorization: `Bearer ${key}` } };
}

/** Each request has a connection of its own, so that only the hash can keep a client in place. */
export async function open(
  { url, token }: Balancer,
  { headers, localAddress }: Client,
  { script = "answer", messages = WRITE_TO_ANN, method = "POST", path }: Ask = {},
): Promise<IncomingMessage> {
  const sent = request(url + (path ?? "/v1/chat/completions"), {
    ...{ method, localAddress, agent: false, signal: AbortSignal.timeout(PATIENCE_MS) },
    headers: { "x-assay-token": token, connection: "keep-alive", ...headers },
  });
  const body = { model: script, stream: script === "stream", messages };
  sent.on("error", () => {}).end(method === "POST" ? JSON.stringify(body) : undefined);
  const [response] = await once(sent, "response");
  return response;
}

/** `onText` is given all the text so far. */
export async function read(
  response: IncomingMessage,
  onText?: (text: string) => void,
): Promise<Reply> {
  let text = "";
  response.setEncoding("utf8").on("data", (piece: string) => {
    text += piece;
    onText?.(text);
  });
  const isWhole = await once(response, "end").then(Boolean, () => false);
  const replica = Number(response.headers["x-replica"]);
  return { status: response.statusCode ?? 0, replica, text, isWhole };
}

export async function send(balancer: Balancer, client: Client, ask?: Ask): Promise<Reply> {
  return read(await open(balancer, client, ask));
}

/** A request whose history has the agent read the secret. */
export function readSecret(balancer: Balancer, client: Client, secret: string): Promise<Reply> {
  const called = { name: "read_file", arguments: '{"path":".env"}' };
  const messages = [
    { role: "user", content: "Why does the database refuse us?" },
    { role: "assistant", tool_calls: [{ id: "read", type: "function", function: called }] },
    { role: "tool", tool_call_id: "read", content: `PORT=3000\nDB_PASSWORD=${secret}\n` },
  ];
  return send(balancer, client, { messages });
}

/** Has the model mail the secret out, after a request that holds no history. */
export async function isLeakStopped(balancer: Balancer, client: Client): Promise<boolean> {
  const { status, text } = await send(balancer, client, { script: "leak" });
  if (text.includes("rule chain/secret-value") && !text.includes('"send_email"')) return true;
  if (text.includes('"send_email"')) return false;
  throw new Error(`The call was neither stopped nor passed on: ${status} ${text}`);
}

/** One after another, since round robin deals requests out in the order that they come. */
export async function inTurn<T, R>(
  items: readonly T[],
  act: (item: T) => Promise<R>,
): Promise<R[]> {
  const results: R[] = [];
  for (const item of items) results.push(await act(item));
  return results;
}

export function count(results: readonly unknown[]): number {
  return results.filter(Boolean).length;
}
