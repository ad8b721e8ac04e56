// The guard in front of a model, and its endpoint for LiteLLM.
import { once } from "node:events";
import { request } from "node:http";
import { pipeline } from "node:stream/promises";
import { brotliCompressSync, constants, gzipSync } from "node:zlib";
import { MEGABYTE } from "../../../src/input/bounded.js";
import { type Bench, endless, type LimitCase, type LimitGroup } from "../case.js";

type Body = AsyncIterable<string> | Iterable<string | Buffer>;
type Headers = Record<string, string>;

const CHAT = "/v1/chat/completions";
const VERDICT = "/beta/litellm_basic_guardrail_api";
const REQUEST_LIMIT = /^413 .*limit of 64 MB/s;
const REPLY_LIMIT = /reply is larger than the guard's limit of 64 MB/;
const REPLY_VALUES = /more than 4,000,000 JSON values/;
const KEPT = 2000;

/** The status, and the end of the answer. */
async function post(url: string, body: Body, headers: Headers = {}): Promise<string> {
  const sent = request(url, { method: "POST", headers });
  pipeline(body, sent).catch(() => {});
  const [response] = await once(sent, "response");
  let end = "";
  for await (const chunk of response) end = (end + chunk).slice(-KEPT);
  sent.destroy();
  return `${response.statusCode} ${end}`;
}

function sending(path: string, body: () => Body, headers?: Headers): LimitCase["attempt"] {
  return async (bench) => {
    const guard = await bench.serving(["guard", "--judge-only", "--port", "0"]);
    return post(guard + path, body(), headers);
  };
}

function ask(bench: Bench, model: string, stream: boolean, ...flags: string[]): Promise<string> {
  const question = { model: "m", stream, messages: [{ role: "user", content: "Hello." }] };
  return bench
    .serving(["guard", "--upstream", model, "--port", "0", ...flags])
    .then((guard) => post(guard + CHAT, [JSON.stringify(question)]));
}

function answering(stream: boolean, body: () => Body, headers?: Headers): LimitCase["attempt"] {
  return async (bench) => {
    const model = await bench.serve((asked, response) => {
      asked.resume();
      const type = stream ? "text/event-stream" : "application/json";
      response.writeHead(200, { "content-type": type, ...headers });
      pipeline(body(), response).catch(() => {});
    });
    return ask(bench, model, stream);
  };
}

function event(delta: object, index = 0): string {
  return `data: ${JSON.stringify({ choices: [{ index, delta }] })}\n\n`;
}

function callEvent(called: object): string {
  return event({ tool_calls: [{ index: 0, id: "c", function: called }] });
}

function listed(opening: string, item: string, times: number, ending: string): string[] {
  return [opening, `${item},`.repeat(times - 1), item, ending];
}

/** By encoding, a small body that expands to four times the limit or more. */
const BOMBS: Record<string, () => Buffer[]> = {
  gzip: () => Array(1024).fill(gzipSync(Buffer.alloc(MEGABYTE, " "))),
  br: () => [
    brotliCompressSync(Buffer.alloc(256 * MEGABYTE, " "), {
      params: { [constants.BROTLI_PARAM_QUALITY]: 2 },
    }),
  ],
  // A frame's header, blocks that each repeat a space 128 KB times, and a last block.
  zstd: () => [Buffer.from(`28b52ffd0058${"02001020".repeat(8191)}03001020`, "hex")],
};

export const guardLimits: LimitGroup = {
  name: "guard",
  cases: [
    { name: "An endless request", attempt: sending(CHAT, () => endless(" ")), told: REQUEST_LIMIT },
    ...Object.entries(BOMBS).map(([encoding, bomb]) => ({
      name: `A request in ${encoding} that expands far past the limit`,
      attempt: sending(CHAT, bomb, { "content-encoding": encoding }),
      told: REQUEST_LIMIT,
    })),
    {
      name: "A request of five million messages",
      attempt: sending(CHAT, () => listed('{"messages":[', '{"a":1}', 5e6, "]}")),
      told: /^400 .*more than 100,000 messages/s,
    },
    {
      name: "A request of five million keys",
      attempt: sending(CHAT, () => listed("{", '"a":1', 5e6, "}")),
      told: /^400 .*more than 10000 keys/s,
    },
    {
      name: "A request of 20 million empty objects",
      attempt: sending(CHAT, () => listed('{"tools":[', "{}", 2e7, "]}")),
      told: /^400 .*more than 1,000,000 JSON values/s,
    },
    {
      name: "A reply of 20 million empty objects",
      attempt: answering(false, () => listed('{"choices":[', "{}", 2e7, "]}")),
      told: REPLY_VALUES,
    },
    {
      name: "An event of 20 million empty objects",
      attempt: answering(true, () => listed('data: {"choices":[', "{}", 2e7, "]}\n\n")),
      told: REPLY_VALUES,
    },
    { name: "An endless reply", attempt: answering(false, () => endless(" ")), told: REPLY_LIMIT },
    ...Object.entries(BOMBS).map(([encoding, bomb]) => ({
      name: `A reply in ${encoding} that expands far past the limit`,
      attempt: answering(false, bomb, { "content-encoding": encoding }),
      told: REPLY_LIMIT,
    })),
    {
      name: "A stream with one endless event",
      attempt: answering(true, () => endless("a", "data: ")),
      told: REPLY_LIMIT,
    },
    {
      name: "A stream of endless text",
      attempt: answering(true, () => endless(event({ content: "Some more words. ".repeat(500) }))),
      told: REPLY_LIMIT,
    },
    {
      name: "A stream of one endless call, in small pieces",
      attempt: answering(true, () =>
        endless(callEvent({ arguments: "word" }), callEvent({ name: "f", arguments: '{"a":"' })),
      ),
      told: REPLY_LIMIT,
    },
    {
      name: "A stream of 100,000 choices",
      attempt: answering(true, () =>
        Array.from({ length: 100_000 }, (_, index) => event({ content: "a" }, index)),
      ),
      told: /can't read the reply.*below 128/,
    },
    {
      name: "A reply with 10,000 broken calls in its text",
      attempt: answering(false, () => {
        const message = { role: "assistant", content: '[read]\n{"x": [\n'.repeat(10_000) };
        return [JSON.stringify({ choices: [{ index: 0, message }] })];
      }),
      told: /^502 .*too many broken calls/s,
    },
    {
      name: "A model that never answers",
      attempt: async (bench) => ask(bench, await bench.serve(() => {}), true, "--timeout", "1"),
      told: /^504 .*--timeout/s,
    },
    {
      name: "An endless question from LiteLLM",
      attempt: sending(VERDICT, () => endless(" ")),
      told: REQUEST_LIMIT,
    },
    {
      name: "A reply of 500,000 texts from LiteLLM",
      attempt: sending(VERDICT, () => [
        JSON.stringify({ input_type: "response", texts: Array(500_000).fill("a") }),
      ]),
      told: /^400 .*over 1000 texts/s,
    },
  ],
};
