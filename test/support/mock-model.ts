// A model server for tests. It shares no code with src/models, so that it can show that code wrong.
import { once } from "node:events";
import { createServer } from "node:http";
import { afterAll } from "vitest";
import { anthropicWire, pieces, responsesWire } from "./block-wires.js";

const servers = [];

afterAll(() => {
  for (const server of servers) server.close().closeAllConnections();
});

/**
 * Serves all four model APIs on loopback. Each request takes the next of `replies`, and the
 * last one stays. A reply is `{ text, calls: [{ name, arguments }] }`, or a function of the request
 * and the response that returns one, or returns nothing and answers by itself.
 */
export async function startMockModel(...replies) {
  const model = { url: "", requests: [], replies };
  const server = createServer(async (incoming, response) => {
    const chunks = await incoming.toArray().catch(() => undefined);
    if (chunks === undefined) return;
    const bytes = Buffer.concat(chunks);
    const { method, url: path, headers } = incoming;
    const request = { method, path, headers, bytes, body: parsed(bytes) };
    model.requests.push(request);
    const next = model.replies.length > 1 ? model.replies.shift() : model.replies[0];
    const reply = typeof next === "function" ? await next(request, response) : next;
    if (reply && reply !== response) answer(request, response, reply);
  });
  servers.push(server);
  await once(server.listen(0, "127.0.0.1"), "listening");
  model.url = `http://127.0.0.1:${server.address().port}`;
  return model;
}

function parsed(bytes) {
  try {
    return JSON.parse(bytes);
  } catch {
    return undefined;
  }
}

function answer({ path, body }, response, reply) {
  const wire =
    [ollamaWire, anthropicWire, responsesWire].find((one) => path.includes(one.path)) ?? openaiWire;
  if (!(body?.stream ?? wire === ollamaWire)) {
    response.writeHead(200, { "content-type": "application/json" });
    response.end(JSON.stringify(wire.whole(reply)));
    return;
  }
  response.writeHead(200, { "content-type": wire.streamType });
  for (const frame of wire.frames(reply)) response.write(frame);
  response.end();
}

const completion = { id: "chatcmpl-1", created: 1, model: "mock" };
const usage = { prompt_tokens: 11, completion_tokens: 7, total_tokens: 18 };

function openaiCall({ name, arguments: given }, index) {
  const text = typeof given === "string" ? given : JSON.stringify(given);
  return { id: `call_${name}_${index}`, type: "function", function: { name, arguments: text } };
}

export const openaiWire = {
  path: "/v1/chat/completions",
  streamType: "text/event-stream",
  event: (fields) =>
    `data: ${JSON.stringify({ ...completion, object: "chat.completion.chunk", ...fields })}\n\n`,
  delta: (delta, finish = null, index = 0) =>
    openaiWire.event({ choices: [{ index, delta, finish_reason: finish }] }),
  say: (content) => openaiWire.delta({ content }),
  whole({ text = "", calls = [] }) {
    const message = { role: "assistant", content: text || null };
    if (calls.length > 0) message.tool_calls = calls.map(openaiCall);
    const choice = { index: 0, message, finish_reason: calls.length > 0 ? "tool_calls" : "stop" };
    return { ...completion, object: "chat.completion", choices: [choice], usage };
  },
  /** The stream's events, with text and arguments cut into pieces of `size` characters. */
  frames({ text = "", calls = [], size = 7 }) {
    const { delta, event, say } = openaiWire;
    const fragments = calls.map(openaiCall).flatMap(({ function: called, ...call }, index) => [
      { index, ...call, function: { name: called.name, arguments: "" } },
      ...pieces(called.arguments, size).map((piece) => ({
        index,
        function: { arguments: piece },
      })),
    ]);
    return [
      delta({ role: "assistant", content: "" }),
      ...pieces(text, size).map(say),
      ...fragments.map((fragment) => delta({ tool_calls: [fragment] })),
      delta({}, calls.length > 0 ? "tool_calls" : "stop"),
      event({ choices: [], usage }),
      "data: [DONE]\n\n",
    ];
  },
};

const ending = { done: true, done_reason: "stop", prompt_eval_count: 11, eval_count: 7 };

function ollamaBody(message, rest = { done: false }) {
  const said = { role: "assistant", content: "", ...message };
  return { model: "mock", created_at: "2026-01-01T00:00:00Z", message: said, ...rest };
}

function ollamaCall(call, index) {
  return { function: { index, ...call } };
}

export const ollamaWire = {
  path: "/api/chat",
  streamType: "application/x-ndjson",
  line: (message, rest) => `${JSON.stringify(ollamaBody(message, rest))}\n`,
  say: (content) => ollamaWire.line({ content }),
  whole: ({ text = "", calls = [] }) =>
    ollamaBody(
      { content: text, tool_calls: calls.length > 0 ? calls.map(ollamaCall) : undefined },
      ending,
    ),
  frames: ({ text = "", calls = [], size = 7 }) => [
    ...pieces(text, size).map(ollamaWire.say),
    ...calls.map(ollamaCall).map((call) => ollamaWire.line({ tool_calls: [call] })),
    ollamaWire.line({}, ending),
  ],
};
