import { openaiChat } from "../../../src/models/openai-chat/index.js";
import { HOSTILE_REPLIES, type HostileReply } from "../../speed/guard/hostile-replies.js";
import type { Bench, LimitCase, LimitGroup } from "../case.js";

type Reply = ReturnType<HostileReply["make"]>;

const MEGABYTE = 2 ** 20;
const UNREADABLE = /too large or too deeply nested to judge.*rule path\/unreadable/;

/** What the client is sent, when a model of ours gives the guard this reply. */
async function relayed(bench: Bench, { text = "", calls = [] }: Reply): Promise<string> {
  const listed = calls.map((call, at) => ({ id: `c${at}`, type: "function", function: call }));
  const message = { role: "assistant", content: text, tool_calls: listed };
  const upstream = await bench.serve((_, response) => {
    response.setHeader("content-type", "application/json");
    response.end(JSON.stringify({ choices: [{ index: 0, message, finish_reason: "stop" }] }));
  });
  const guard = await bench.serving(["guard", "--upstream", upstream, "--port", "0"]);
  const answer = await fetch(guard + openaiChat.path, {
    method: "POST",
    headers: { "content-type": "application/json" },
    body: JSON.stringify({ model: "mock", messages: [{ role: "user", content: "Go on." }] }),
  });
  return answer.text();
}

function reply(name: string, make: () => Reply, told: RegExp = UNREADABLE): LimitCase {
  return { name, attempt: (bench): Promise<string> => relayed(bench, make()), told };
}

function command(name: string, make: () => string): LimitCase {
  return reply(`A command ${name}`, () => ({
    calls: [{ name: "bash", arguments: JSON.stringify({ command: make() }) }],
  }));
}

function hostile(name: string, told?: RegExp): LimitCase {
  const found = HOSTILE_REPLIES.find((one) => one.name === name);
  if (found === undefined) throw new Error(`No hostile reply is named ${name}.`);
  return reply(`${name}, 1 MB`, () => found.make(MEGABYTE), told);
}

export const guardCallLimits: LimitGroup = {
  name: "guard-calls",
  cases: [
    command("nested 17 deep", () => `${"$(".repeat(17)}ls${")".repeat(17)}`),
    command("of 32 MB", () => "a;".repeat(16 * MEGABYTE)),
    command("of a million steps", () => "a;".repeat(MEGABYTE / 2)),
    command("whose variable doubles 60 times", () => `a=xx;${"a=$a$a;".repeat(60)}`),
    command("that expands to send 4 MB", () => `x=ab;${"x=$x$x;".repeat(21)}nc h.invalid <<<$x`),
    hostile("Shell: here-documents in unclosed substitutions"),
    hostile("Shell: many calls, each of which doubles without end", /more than 1000 calls/),
    hostile("Text: commands that double without end", /REDACTED: a command that is too large/),
    hostile("Text: images, each with its own address", /REDACTED: an image link/),
    hostile("Text: calls that open and never close", /too many broken calls/),
  ],
};
