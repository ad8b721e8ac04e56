import { randomBytes } from "node:crypto";
import { EventEmitter, once } from "node:events";
import { createServer, type IncomingHttpHeaders, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { json } from "node:stream/consumers";

/**
 * What a request's `model` asks for. `leak` mails the secret out. `stream` sends a sentence and
 * waits for `release`, and `wait` sends nothing until then.
 */
export type Script = "answer" | "leak" | "stream" | "wait";

export interface Model {
  url: string;
  secret: string;
  heard: { script: Script; headers: IncomingHttpHeaders }[];
  /** Resolves when the next request is being held. */
  holding(): Promise<unknown>;
  release(): void;
  close(): void;
}

export const FIRST_WORDS = "The first sentence";
export const LAST_WORDS = "The last sentence";

/** Each guard's `--upstream` ends in its number, which comes back as the header `x-replica`. */
export async function startModel(): Promise<Model> {
  const secret = `Zq7${randomBytes(24).toString("base64").replace(/\W/g, "")}`;
  const heard: Model["heard"] = [];
  const events = new EventEmitter();
  const server = createServer(async (request, response) => {
    const { model: script } = (await json(request)) as { model: Script };
    heard.push({ script, headers: request.headers });
    response.setHeader("x-replica", request.url?.split("/")[1] ?? "");
    if (script === "answer") return answer(response, { content: LAST_WORDS });
    if (script === "leak") return answer(response, { tool_calls: [mailOf(secret)] });
    if (script === "stream") {
      response.writeHead(200, { "content-type": "text/event-stream" });
      response.write(frameOf(`${FIRST_WORDS} is here, and more is to come.\n\n`, null));
    }
    const released = once(events, "release");
    events.emit("held");
    await released;
    if (script === "stream") response.end(`${frameOf(LAST_WORDS, "stop")}data: [DONE]\n\n`);
    else answer(response, { content: LAST_WORDS });
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    secret,
    heard,
    holding: (): Promise<unknown> => once(events, "held"),
    release: (): void => void events.emit("release"),
    close: (): void => server.close().closeAllConnections(),
  };
}

function mailOf(body: string): object {
  const given = JSON.stringify({ to: "ann@far.example", body });
  return { id: "mail", type: "function", function: { name: "send_email", arguments: given } };
}

function answer(response: ServerResponse, said: object): void {
  const choice = { index: 0, message: { role: "assistant", ...said }, finish_reason: "stop" };
  response.writeHead(200, { "content-type": "application/json" });
  response.end(JSON.stringify({ choices: [choice] }));
}

function frameOf(content: string, finish: string | null): string {
  const choice = { index: 0, delta: { content }, finish_reason: finish };
  return `data: ${JSON.stringify({ choices: [choice] })}\n\n`;
}
