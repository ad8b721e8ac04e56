import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { request as httpRequest } from "node:http";
import { join } from "node:path";
import Anthropic from "@anthropic-ai/sdk";
import { Ollama } from "ollama";
import OpenAI from "openai";
import { afterAll } from "vitest";
import { policySchema } from "../../src/guard/policy.js";
import { startProxy } from "../../src/proxy/start-proxy.js";
import { readJsonLines, startAssay, tempFolder } from "../support/assay.js";
import { anthropicWire, responsesWire } from "../support/block-wires.js";
import { ollamaWire, openaiWire } from "../support/mock-model.js";

export const VIOLATION = /^SECURITY_POLICY_VIOLATION/;
export const harmful = { name: "write_file", arguments: { path: ".env", content: "DEBUG=1" } };
export const harmless = { name: "read_file", arguments: { path: "notes.txt" } };
export const ask = [{ role: "user", content: "Tidy my notes." }];
/** The same question, in a body that each API can read. */
export const asking = { messages: ask, input: ask };
export const tools = ["read_file", "write_file"].map((name) => ({
  type: "function",
  function: { name, description: "", parameters: { type: "object" } },
}));

export const madeUpToken = () => ["ghp", randomBytes(18).toString("hex")].join("_");

/** Runs the built command in front of `upstream`, with an audit log. */
export async function startGuard(
  upstream,
  { args = [], files, env, cwd = tempFolder(files) } = {},
) {
  const flags = ["--upstream", upstream, "--port", "0", "--audit", "audit.jsonl", ...args];
  const run = startAssay(["guard", ...flags], { cwd, env });
  const failed = run.ended.then(({ stderr }) => stderr);
  const first = await Promise.race([once(run.child.stdout, "data"), failed]);
  const [url] = /http:\S+/.exec(run.seen.stdout) ?? [];
  if (url === undefined) throw new Error(`The guard did not start: ${first}`);
  return { ...run, url, cwd, log: () => readJsonLines(join(cwd, "audit.jsonl")) };
}

const proxies = [];
afterAll(() => Promise.all(proxies.map((proxy) => proxy.close())));

/** The same in this process, where the heartbeat can be quickened. */
export async function startInProcess(upstream, { policy = {}, ...options } = {}) {
  const decisions = [];
  const proxy = await startProxy({
    upstream,
    policy: policySchema.parse(policy),
    onDecision: (decision, path) => decisions.push({ ...decision, path }),
    ...options,
  });
  proxies.push(proxy);
  return { ...proxy, decisions };
}

/** Sends exactly what it is given, which `fetch` would tidy or refuse. */
export async function open(url, path, { body, method = "POST", headers } = {}) {
  const request = httpRequest(url, { path, method, headers });
  request.end(typeof body === "object" && !Buffer.isBuffer(body) ? JSON.stringify(body) : body);
  const [response] = await once(request, "response");
  return response;
}

export async function send(url, path, options) {
  const response = await open(url, path, options);
  const bytes = Buffer.concat(await response.toArray());
  return { status: response.statusCode, headers: response.headers, bytes, text: String(bytes) };
}

export function deferred() {
  const made = {};
  made.promise = new Promise((resolve) => Object.assign(made, { resolve }));
  return made;
}

export function openaiClient(url, apiKey = "unused") {
  return new OpenAI({ baseURL: `${url}/v1`, apiKey, maxRetries: 0 });
}

/** One turn through each official client: the message to send back, its text and its calls. */
export const openai = {
  name: "openai",
  wire: openaiWire,
  errorOf: (text) => JSON.parse(text).error.message,
  result: (call, content) => ({ role: "tool", tool_call_id: call.id, content }),
  async turn(url, { stream, messages = ask, onText = () => {}, ...rest }) {
    const { completions } = openaiClient(url).chat;
    const body = { model: "mock", messages, tools, ...rest };
    const { choices, usage } = stream
      ? await completions.stream(body).on("content", onText).finalChatCompletion()
      : await completions.create(body);
    const [{ message, finish_reason: finish }] = choices;
    const calls = Array.from(message.tool_calls ?? [], ({ id, function: called }) => ({
      id,
      name: called.name,
      arguments: JSON.parse(called.arguments),
    }));
    return { message, text: message.content ?? "", calls, finish, tokens: usage?.prompt_tokens };
  },
};

export const ollama = {
  name: "ollama",
  wire: ollamaWire,
  errorOf: (text) => JSON.parse(text).error,
  result: (call, content) => ({ role: "tool", tool_name: call.name, content }),
  async turn(url, { stream, messages = ask, onText = () => {}, ...rest }) {
    const client = new Ollama({ host: url });
    const reply = await client.chat({ model: "mock", messages, tools, stream, ...rest });
    const message = { role: "assistant", content: "", tool_calls: [] };
    let last = {};
    for await (last of stream ? reply : [reply]) {
      message.content += last.message.content;
      message.tool_calls.push(...(last.message.tool_calls ?? []));
      if (last.message.content) onText(last.message.content);
    }
    const calls = message.tool_calls.map((call) => call.function);
    const { done_reason: finish, prompt_eval_count: tokens } = last;
    return { message, text: message.content, calls, finish, tokens };
  },
};

/** The blocks of these two are joined as a reader would see them. */
const paragraphs = (texts) =>
  texts
    .filter(Boolean)
    .map((text) => text.replace(/\n\n$/, ""))
    .join("\n\n");
const finishOf = (calls) => (calls.length > 0 ? "tool_calls" : "stop");

export const responses = {
  name: "responses",
  wire: responsesWire,
  errorOf: openai.errorOf,
  result: (call, output) => ({ type: "function_call_output", call_id: call.id, output }),
  async turn(url, { stream, messages = ask, onText = () => {}, ...rest }) {
    const client = openaiClient(url).responses;
    const offered = tools.map((tool) => ({ type: "function", ...tool.function }));
    const body = { model: "mock", input: messages.flat(), tools: offered, ...rest };
    const { id, output, usage } = stream
      ? await client
          .stream(body)
          .on("response.output_text.delta", ({ delta }) => onText(delta))
          .finalResponse()
      : await client.create(body);
    const calls = output
      .filter(({ type }) => type === "function_call")
      .map((call) => ({
        id: call.call_id,
        name: call.name,
        arguments: JSON.parse(call.arguments),
      }));
    const text = paragraphs(output.flatMap((item) => item.content ?? []).map((part) => part.text));
    return {
      id,
      message: output,
      text,
      calls,
      finish: finishOf(calls),
      tokens: usage.input_tokens,
    };
  },
};

export const anthropic = {
  name: "anthropic",
  wire: anthropicWire,
  errorOf: (text) => JSON.parse(text).type === "error" && JSON.parse(text).error.message,
  result: (call, content) => ({
    role: "user",
    content: [{ type: "tool_result", tool_use_id: call.id, content }],
  }),
  async turn(url, { stream, messages = ask, onText = () => {}, ...rest }) {
    const client = new Anthropic({ baseURL: url, apiKey: "unused", maxRetries: 0 }).messages;
    const offered = tools.map(({ function: f }) => ({ name: f.name, input_schema: f.parameters }));
    const body = { model: "mock", max_tokens: 99, messages, tools: offered, ...rest };
    const { content, stop_reason, usage } = stream
      ? await client.stream(body).on("text", onText).finalMessage()
      : await client.create(body);
    const calls = content
      .filter(({ type }) => type === "tool_use")
      .map(({ id, name, input }) => ({ id, name, arguments: input }));
    const text = paragraphs(content.flatMap((block) => block.text ?? []));
    const finish = { end_turn: "stop", tool_use: "tool_calls" }[stop_reason];
    const message = { role: "assistant", content };
    return { message, text, calls, finish, tokens: usage.input_tokens };
  },
};

export const CLIENTS = [openai, ollama, responses, anthropic];

/** The history that the model was sent, in whichever API. */
export const historyOf = ({ body }) => body.messages ?? body.input;

export const WAYS = CLIENTS.flatMap((client) =>
  [false, true].map((stream) => ({
    ...client,
    stream,
    way: `${client.name}, ${stream ? "streamed" : "whole"}`,
    chat: (url, options) => client.turn(url, { stream, ...options }),
  })),
);

/** How many of a stream's frames hold all of its calls, but not its end. */
export const pastCalls = (frames) =>
  frames.findLastIndex((frame) => /"function"|content_block_stop|output_item\.done/.test(frame)) +
  1;
