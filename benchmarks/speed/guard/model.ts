// A model that answers at once with the session's next turn. It parses nothing, so that it adds as
// little as can be to either side of a ratio. Usage: node model.js PORT
import { createServer, type ServerResponse } from "node:http";
import { MODEL_APIS } from "../../../src/models/api-list.js";
import { eventsOf } from "./events.js";
import { TAG, turnOf } from "./session.js";

/** Eight characters, about two tokens, and never a part of a tag. */
const PIECE = new RegExp(`${TAG}|(?:(?!${TAG})[^]){1,8}`, "g");
const STREAMED = /"stream": ?true/;

const replies = new Map<string, string[]>();

function replyTo(path: string, turn: number, isStream: boolean): string[] {
  const { reply } = turnOf(turn);
  if (isStream) {
    const calls = reply.calls.map((call) => ({
      ...call,
      arguments: JSON.stringify(call.arguments),
    }));
    return eventsOf({ text: reply.text, calls }, PIECE);
  }
  const api = MODEL_APIS.find((one) => one.path === path);
  const usage = { inputTokens: 1, outputTokens: 1 };
  return [JSON.stringify(api?.writeReply({ message: reply, usage }, "bench") ?? {})];
}

function answer(path: string, body: Buffer, response: ServerResponse): void {
  const at = body.lastIndexOf('"call_t');
  const [, tag = TAG, last = 0] = body.toString("latin1", at, at + 24).split("_");
  const isStream = STREAMED.test(
    body.toString("latin1", body.lastIndexOf('"stream"')).slice(0, 20),
  );
  const key = `${path} ${last} ${isStream}`;
  const pieces = replies.get(key) ?? replyTo(path, Number(last) + 1, isStream);
  replies.set(key, pieces);
  response.setHeader("content-type", isStream ? "text/event-stream" : "application/json");
  for (const piece of pieces.slice(0, -1)) response.write(piece.replace(TAG, tag));
  response.end(pieces.at(-1)?.replaceAll(TAG, tag));
}

createServer({ keepAliveTimeout: 120_000 }, (request, response) => {
  const chunks: Buffer[] = [];
  request.on("data", (chunk) => chunks.push(chunk));
  request.on("end", () => answer(request.url ?? "", Buffer.concat(chunks), response));
}).listen(Number(process.argv[2]), "127.0.0.1");
