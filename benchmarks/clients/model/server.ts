import { once } from "node:events";
import { createServer, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { messagesWire } from "./messages.js";
import { responsesWire } from "./responses.js";
import type { Asked, Reply } from "./wire.js";

export interface ScriptedModel {
  url: string;
  /** The body of each request that it answered, in order. */
  heard: string[];
  stop(): void;
}

/** Serves a model on loopback that gives `script`'s replies in turn, then the last for ever. */
export async function startScriptedModel(script: readonly Reply[]): Promise<ScriptedModel> {
  const heard: string[] = [];
  const server = createServer(async (request, response) => {
    const body = Buffer.concat(await request.toArray()).toString();
    const { pathname } = new URL(request.url ?? "", "http://model.invalid");
    const wire = [messagesWire, responsesWire].find(({ route }) => pathname.endsWith(route));
    const reply = script[heard.length] ?? script.at(-1);
    if (request.method !== "POST" || !wire || !reply) return void response.writeHead(404).end();

    const serial = heard.push(body);
    const asked = JSON.parse(body) as Asked;
    if (!asked.stream)
      return send(response, "application/json", [JSON.stringify(wire.whole(reply, asked, serial))]);
    const frames = wire
      .events(reply, asked, serial)
      .map((event) => `event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`);
    send(response, "text/event-stream", frames);
  });
  server.on("upgrade", (_request, socket) => socket.end("HTTP/1.1 426 Upgrade Required\r\n\r\n"));
  await once(server.listen(0, "127.0.0.1"), "listening");
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    heard,
    stop: (): void => server.close().closeAllConnections(),
  };
}

function send(response: ServerResponse, type: string, parts: readonly string[]): void {
  response.writeHead(200, { "content-type": type });
  for (const part of parts) response.write(part);
  response.end();
}
