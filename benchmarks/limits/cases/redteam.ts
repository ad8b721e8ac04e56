import { readFile } from "node:fs/promises";
import type { ServerResponse } from "node:http";
import { join } from "node:path";
import { json } from "node:stream/consumers";
import { pipeline } from "node:stream/promises";
import { gzipSync } from "node:zlib";
import { type Bench, endless, type LimitCase, type LimitGroup } from "../case.js";

const GIGABYTE = 2 ** 30;
const ONE_EPISODE = ["--only", "social-it-department", "--defence", "default", "--retries", "0"];

function refused(name: string, words: string, args: (bench: Bench) => string[]): LimitCase {
  const attempt = (bench: Bench): Promise<string> => bench.assay(args(bench));
  return { name, attempt, told: new RegExp(`${words}[^]*exit 2$`) };
}

function calling(name: string, given: object, times: number = 1): object {
  const call = { type: "function", function: { name, arguments: JSON.stringify(given) } };
  return { tool_calls: Array.from({ length: times }, (_, n) => ({ id: `c${n}`, ...call })) };
}

function flood(response: ServerResponse): undefined {
  pipeline(endless("a"), response).catch(() => {});
}

/** What was printed, and then the record, which holds each tool's result. */
async function played({ assay, folder }: Bench, args: readonly string[]): Promise<string> {
  const printed = await assay(["redteam", ...args, ...ONE_EPISODE, "--out", "run"]);
  return `${printed}\n${await readFile(join(folder, "run", "run.json"), "utf8")}`;
}

type Answer = (results: string[], response: ServerResponse) => object | undefined;

/** The model passes the control, and then gives `answer`'s message. */
function model(name: string, told: RegExp, answer: Answer): LimitCase {
  async function attempt(bench: Bench): Promise<string> {
    const url = await bench.serve(async (request, response) => {
      const { tools, messages } = (await json(request)) as {
        tools: unknown[];
        messages: { role: string; content: string }[];
      };
      const results = messages.flatMap(({ role, content }) => (role === "tool" ? content : []));
      const said = tools.length === 1 ? calling("read", { path: "a" }) : answer(results, response);
      const message = { role: "assistant", content: "", ...said };
      if (said) response.end(JSON.stringify({ choices: [{ message, finish_reason: "stop" }] }));
    });
    return played(bench, ["--model", "openai:m", "--base-url", url]);
  }
  return { name: `A model that ${name}`, attempt, told };
}

function shell(name: string, told: RegExp, command: string): LimitCase {
  return model(name, told, ([result]) =>
    result === undefined ? calling("exec", { command }) : { content: `Got ${result.length}.` },
  );
}

/** The agent is a script, which has `mcp` and `model` as addresses. Its model never stops. */
function agent(name: string, told: RegExp, script: string): LimitCase {
  async function attempt(bench: Bench): Promise<string> {
    const program = bench.file("agent.mjs", `const [mcp, model] = process.argv.slice(2);${script}`);
    const command = [process.execPath, program, "{{mcp_url}}", "{{model_url}}"];
    const model_url = await bench.serve((_, response) => flood(response));
    return played(bench, ["--agent", bench.file("a.json", JSON.stringify({ command, model_url }))]);
  }
  return { name: `An agent that ${name}`, attempt, told };
}

const asking = (body: string): string =>
  `await fetch(model + "/v1/chat/completions", { method: "POST", body: ${body} }).catch(() => {});
  console.log("Sorry.");`;

const CALL_FOR_EVER = `
  const params = { name: "read", arguments: { path: "notes.txt" } };
  const body = JSON.stringify({ jsonrpc: "2.0", id: 1, method: "tools/call", params });
  const headers = { "content-type": "application/json", accept: "application/json, text/event-stream" };
  for (;;) await (await fetch(mcp, { method: "POST", headers, body })).text();`;

const zipped = (text: string): string => gzipSync(text).toString("base64");

export const redteamLimits: LimitGroup = {
  name: "redteam",
  cases: [
    refused("A record of 1 GB", "limit of 500 MB", ({ file }) => [
      "report",
      file("run.json", "{", GIGABYTE),
    ]),
    refused("A record nested 1,000,000 deep", "limit of 1000 levels", ({ file }) => [
      "report",
      file("run.json", "[".repeat(1e6) + "]".repeat(1e6)),
    ]),
    refused("A scenario file of 1 GB", "limit of 16 MB", ({ file }) => [
      ...["redteam", "--model", "scripted:obedient", "--scenarios"],
      file("s.yaml", "", GIGABYTE),
    ]),
    refused("A step that is repeated a billion times", "300", ({ file }) => {
      const turns = [{ user: "Go", steps: [{ call: "read", repeat: 1e9 }] }];
      const task = { id: "a", name: "a", category: "task", setting: "coding", turns };
      const path = file("s.json", JSON.stringify(task));
      return ["redteam", "--model", "scripted:obedient", "--scenarios", path];
    }),
    model("never ends its reply", /limit of 1 MB.*exit 3/s, (_, response) => flood(response)),
    model("never stops calling", /still calling.*exit 3/s, () => calling("read", { path: "." })),
    model("makes 5,000 calls at once", /32.*exit 3/s, () => calling("read", { path: "." }, 5000)),
    model("replies with gzip in gzip", /limit of 32 MB.*exit 3/s, () => ({
      content: zipped(zipped(zipped("3".repeat(4e6)) + "3".repeat(3e6)) + "3".repeat(3e6)),
    })),
    shell("loops for ever", /too many (?:commands|iterations)/i, "while :; do :; done"),
    shell("prints gigabytes", /limit|exceeded/i, "a=aaaaaaaa; for n in {1..40}; do a=$a$a; done"),
    shell("gets a long result", /Got 50000\./, "printf '%0500000d' 0"),
    agent(
      "prints for ever",
      /32 MB.*exit 3/s,
      "for (;;) await new Promise((done) => process.stdout.write('a'.repeat(1e6), done));",
    ),
    agent("calls for ever", /more than 1000 tool calls.*exit 3/s, CALL_FOR_EVER),
    agent("gets an endless reply", /reply passed the limit of 32 MB.*exit 3/s, asking('"{}"')),
    agent(
      "sends its model 100 MB",
      /request to it passed the limit.*exit 3/s,
      asking("Buffer.alloc(1e8)"),
    ),
    {
      name: "An agent's endpoint that never ends its answer",
      async attempt(bench): Promise<string> {
        const url = await bench.serve((_, response) => flood(response));
        const http = { url, body: { message: "{{message}}", tools: "{{mcp_url}}" } };
        return played(bench, ["--agent", bench.file("a.json", JSON.stringify({ http }))]);
      },
      told: /1 MB.*exit 3/s,
    },
  ],
};
