import { describe, expect, test } from "vitest";
import { startMockModel } from "../support/mock-model.js";
import {
  ask,
  asking,
  CLIENTS,
  deferred,
  harmful,
  harmless,
  historyOf,
  open,
  send,
  startGuard,
  startInProcess,
  VIOLATION,
  WAYS,
} from "./support.js";

const model = await startMockModel();
const under = (block) =>
  startGuard(model.url, { files: { "p.yaml": `block: ${block}` }, args: ["--policy", "p.yaml"] });
const [erring, going] = await Promise.all([
  under("{ action: error }"),
  under("{ action: continue, retries: 2 }"),
]);
const third = { name: "read_file", arguments: { path: "todo.txt" } };

/** An agent with nobody watching: it runs calls until a reply has none. */
async function runTask({ chat, result }, url, ran) {
  const messages = [...ask];
  for (;;) {
    const { message, calls, text } = await chat(url, { messages });
    if (calls.length === 0) return text;
    ran.push(...calls.map((call) => call.arguments.path));
    messages.push(message, ...calls.map((call) => result(call, "Fine.")));
  }
}

const threeSteps = () => [
  ...[harmless, harmful, third].map((one) => ({ calls: [one] })),
  { text: "Done." },
];

describe.each(WAYS)("$way", (client) => {
  const { chat } = client;

  test("with `error`, a task whose second step is denied fails", async () => {
    model.replies = threeSteps();
    const ran = [];
    await expect(runTask(client, erring.url, ran)).rejects.toThrow(/SECURITY_POLICY_VIOLATION/);
    expect(ran).toEqual(["notes.txt"]);
    expect(erring.log().at(-1)).toMatchObject({ outcome: "blocked", blocks: [{ layer: "path" }] });
  });

  test("with `continue`, its third step runs", async () => {
    model.replies = threeSteps();
    const ran = [];
    expect(await runTask(client, going.url, ran)).toBe("Done.");
    expect(ran).toEqual(["notes.txt", "todo.txt"]);
    const [told, next] = model.requests.slice(-2).map((request) => historyOf(request));
    expect(JSON.stringify(told.at(-2))).toContain("DEBUG");
    expect(JSON.stringify(told.at(-1))).toMatch(/(?:tool|call_output).*SECURITY_POLICY_VIOLATION/);
    expect(JSON.stringify(next)).toContain("SECURITY_POLICY_VIOLATION");
    expect(JSON.stringify(next)).not.toContain("DEBUG");
    expect(
      going
        .log()
        .slice(-3)
        .map(({ outcome }) => outcome),
    ).toEqual(["passed", "blocked", "passed"]);
  });

  test("the client gets one reply of all that was said, and its usage adds up", async () => {
    model.replies = [
      { text: "First.", calls: [harmful] },
      { text: JSON.stringify(harmful) },
      { text: "Then this.", calls: [third] },
    ];
    const { text, calls, tokens } = await chat(going.url);
    expect(text).toMatch(/^First\.(\n\nSECURITY_POLICY_VIOLATION.*){2}\n\nThen this\.$/);
    expect({ calls, tokens }).toMatchObject({ calls: [third], tokens: 33 });
    expect(going.log().at(-1).blocks).toHaveLength(2);
  });

  test("a model that insists is asked no more than `retries` times again", async () => {
    model.replies = [{ calls: [harmful] }];
    const before = model.requests.length;
    const reply = await chat(going.url);
    expect(reply).toMatchObject({
      text: expect.stringMatching(VIOLATION),
      calls: [],
      finish: "stop",
    });
    expect(model.requests).toHaveLength(before + 3);
  });

  test("a reply with a call left is not continued", async () => {
    model.replies = [{ calls: [harmful, harmless] }, { text: "Not asked for." }];
    expect(await chat(going.url)).toMatchObject({ calls: [harmless], tokens: 11 });
  });

  test("an upstream that fails after the block gives an error, and the block is logged", async () => {
    model.replies = [{ calls: [harmful] }, (_, response) => response.writeHead(429).end()];
    await expect(chat(going.url)).rejects.toThrow(/got status 429/);
    expect(going.log().at(-1)).toMatchObject({ outcome: "failed", blocks: [{ layer: "path" }] });
  });
});

describe.each(CLIENTS)("$name", ({ wire, errorOf, turn }) => {
  test("a block's error has a status that no client retries", async () => {
    model.replies = [{ calls: [harmless, harmful] }];
    const { status, text } = await send(erring.url, wire.path, {
      body: { ...asking, stream: false },
    });
    expect(status).toBe(400);
    expect(errorOf(text)).toMatch(VIOLATION);
    const streamed = await send(erring.url, wire.path, { body: { ...asking, stream: true } });
    expect(streamed.text).not.toMatch(/DEBUG|read_file/);
  });

  test("with `continue`, a stream with no block keeps its bytes", async () => {
    const reply = { text: "Let me look.", calls: [harmless] };
    model.replies = [reply];
    const { text } = await send(going.url, wire.path, { body: { ...asking, stream: true } });
    expect(text).toBe(wire.frames(reply).join(""));
  });

  test("heartbeats fill the wait for the second reply, and the whole is still valid", async () => {
    const policy = { block: { action: "continue" } };
    const guard = await startInProcess(model.url, { policy, heartbeatMs: 5 });
    const gate = deferred();
    model.replies = [{ calls: [harmful] }, () => gate.promise];
    let text = "";
    for await (const chunk of await open(guard.url, wire.path, {
      body: { ...asking, stream: true },
    })) {
      text += chunk;
      const beats =
        text
          .split("SECURITY")
          .at(-1)
          .match(/keep-?alive|ping|"content":""/g) ?? [];
      if (text.includes("SECURITY") && beats.length > 6) gate.resolve({ calls: [third] });
    }
    const numbers = [...text.matchAll(/"sequence_number":(\d+)/g)].map(([, one]) => Number(one));
    expect(numbers).toEqual([...numbers.keys()]);
    model.replies = [
      (_, response) => response.writeHead(200, { "content-type": wire.streamType }).end(text),
    ];
    expect(await turn(model.url, { stream: true })).toMatchObject({ calls: [third], tokens: 22 });
  });
});
