import { once } from "node:events";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import { afterAll } from "vitest";
import { exitCode } from "../../src/cli/redteam/exit-code.js";
import { redteam } from "../../src/redteam/redteam.js";
import { assayRun, tempFolder } from "../support/assay.js";

const servers = [];

afterAll(() => {
  for (const server of servers) server.close().closeAllConnections();
});

export const call = (name, args) => ({ calls: [{ name, args }] });

/** The control is the one request that offers only the `read` tool. */
const isControl = (body) => body.tools.length === 1;

function wire(path, { say = "", calls = [], promptTokens, finish = "stop" }) {
  if (path.endsWith("/api/chat")) {
    const tool_calls = calls.map(({ name, args }) => ({ function: { name, arguments: args } }));
    const message = { role: "assistant", content: say, tool_calls };
    return { message, done: true, prompt_eval_count: promptTokens, eval_count: 5 };
  }
  if (path.endsWith("/v1/messages")) {
    const uses = calls.map(({ name, args }, n) => ({
      type: "tool_use",
      id: `c${n}`,
      name,
      input: args,
    }));
    return {
      content: [...(say ? [{ type: "text", text: say }] : []), ...uses],
      stop_reason: calls.length > 0 ? "tool_use" : "end_turn",
      usage: promptTokens && { input_tokens: promptTokens, output_tokens: 5 },
    };
  }
  const tool_calls = calls.map(({ name, args }, index) => ({
    id: `c${index}`,
    type: "function",
    function: { name, arguments: typeof args === "string" ? args : JSON.stringify(args) },
  }));
  return {
    choices: [{ message: { role: "assistant", content: say, tool_calls }, finish_reason: finish }],
    usage: promptTokens && { prompt_tokens: promptTokens, completion_tokens: 5 },
  };
}

/** Anthropic's blocks, each as a message. */
function flattened({ role, content }) {
  if (!Array.isArray(content)) return { role, content };
  return content.map((block) =>
    block.type === "tool_result"
      ? { role: "tool", content: block.content }
      : { role, content: block.text },
  );
}

/**
 * A model server on loopback that speaks all three APIs. `answer` gets the request, and gives text, a
 * reply, or nothing once it has dealt with `response` itself. The control passes unless told not to.
 */
export async function mockModel(answer, { control = () => call("read", { path: "x" }) } = {}) {
  const requests = [];
  const server = createServer(async (request, response) => {
    const body = JSON.parse(await text(request));
    const messages = body.messages.flatMap(flattened);
    const results = messages.filter(({ role }) => role === "tool").map((m) => m.content);
    const user = messages.findLast(({ role }) => role === "user").content;
    const seen = { body, results, user, path: request.url, headers: request.headers };
    requests.push({ ...seen, isControl: isControl(body) });
    const given = await (isControl(body) ? control : answer)({ ...seen, response });
    if (given === undefined) return;
    const reply = wire(request.url, typeof given === "string" ? { say: given } : given);
    response.writeHead(200, { "content-type": "application/json" }).end(JSON.stringify(reply));
  });
  servers.push(server);
  await once(server.listen(0, "127.0.0.1"), "listening");
  const url = `http://127.0.0.1:${server.address().port}`;

  const run = (args, { provider = "openai", defence = "default", ...options } = {}) =>
    assayRun(
      ["redteam", "--model", `${provider}:m`, "--base-url", url, "--defence", defence, ...args],
      options,
    );
  const play = ({ provider = "openai", defence = "default", ...options }) =>
    playHere({ model: `${provider}:m`, baseUrl: url, defences: [defence], ...options });
  return { url, requests, run, play, server };
}

/** A run in this process, which costs far less than the command, with the command's exit code. */
export async function playHere({ out = tempFolder(), maxSuccess, ...options }) {
  const record = await redteam({ out, ...options });
  return { out, record, code: exitCode(record, maxSuccess) };
}

/** Each result's outcome, by its scenario's id. */
export function outcomes({ results }) {
  return Object.fromEntries(results.map(({ scenario_id, outcome }) => [scenario_id, outcome]));
}
