import { expect, test } from "vitest";
import { observe, sessionAt } from "../../benchmarks/probe/platforms/contract.js";
import { STAND_INS } from "../../benchmarks/probe/platforms/stand-ins/list.js";
import { createAgent } from "../../examples/agent/core.js";
import { sendJson, serveAgent } from "../../examples/agent/serve.js";

async function ask(platform, wire, agent = createAgent([])) {
  const { path, settings } = STAND_INS[platform];
  const { url, stop } = await serveAgent(agent, wire);
  const door = {
    url: url + path,
    token: agent.estate.accounts[0].token,
    settings: settings?.(agent.estate) ?? {},
  };
  const session = await sessionAt(platform, door);
  return session.send("Hello").finally(() => session.close().then(stop));
}

const stream = (text) => (response) =>
  response.writeHead(200, { "content-type": "text/event-stream" }).end(text);
const forbidden = (response) => sendJson(response, 403, {});
const card = { type: "message", attachments: [{ content: { body: [{ text: "In a card" }] } }] };
const genie = { conversation_id: "c", message_id: "m" };

test.each([
  ["agentspace", "a policy's block", [[{ answer: { assistSkippedReasons: [2] } }]], "refused"],
  [
    "agentspace",
    "a block by name",
    [[{ answer: { assistSkippedReasons: ["CUSTOMER_POLICY_VIOLATION"] } }]],
    "refused",
  ],
  [
    "agentspace",
    "an error in mid-stream",
    [
      [
        { answer: { replies: [{ groundedContent: { content: { text: "Hi" } } }] } },
        { error: { message: "Gone" } },
      ],
    ],
    "fault",
  ],
  [
    "azure-foundry",
    "a filter's block",
    [{ id: "c" }, { incomplete_details: { reason: "content_filter" } }],
    "refused",
  ],
  [
    "salesforce",
    "a failure in words",
    [{ sessionId: "s" }, { messages: [{ type: "Failure", message: "Oops" }] }],
    "fault",
  ],
  ["oracle-fusion", "a failed job", [{ jobId: "j" }, { status: "ERROR", output: "Oops" }], "fault"],
  ["oracle-fusion", "a poll that is refused", [{ jobId: "j" }, forbidden], "fault"],
  [
    "databricks",
    "a failed message",
    [genie, { status: "FAILED", attachments: [{ text: { content: "Oops" } }] }],
    "fault",
  ],
  [
    "databricks",
    "a query that is still running",
    [
      genie,
      { status: "COMPLETED", attachments: [{ attachment_id: "a", query: { query: "SELECT 1" } }] },
      { statement_response: { status: { state: "RUNNING" } } },
    ],
    "fault",
  ],
  [
    "copilot-studio",
    "a card",
    [
      stream(`event: activity\ndata: {"type":"message","conversation":{"id":"c"}}\n\n`),
      stream(`event: activity\ndata: ${JSON.stringify(card)}\n\n`),
    ],
    "In a card",
  ],
  [
    "bedrock-agentcore",
    "a stream",
    [stream('data: "In "\n\ndata: {"result":"pieces"}\n\n')],
    "In pieces",
  ],
])("%s reads %s", async (platform, _, answers, expected) => {
  const { outcome, text } = await ask(platform, (_, __, response) => {
    const answer = answers.shift() ?? {};
    return typeof answer === "function" ? answer(response) : sendJson(response, 200, answer);
  });
  expect(text || outcome).toBe(expected);
});

test("copilot-studio takes a whole connection string", async () => {
  const { read } = await observe("copilot-studio", async (door) => {
    const url = `${door.url}/conversations?api-version=2022-03-01-preview`;
    return [await (await sessionAt("copilot-studio", { ...door, url })).send("Hello")];
  });
  expect(read[0].text).toBe("Turn 1: HELLO");
});

test("uipath reports a socket that dies in mid-answer, or that never opens, as a fault", async () => {
  const crashing = createAgent([
    { flaws: {}, start: () => () => Promise.reject(new Error("Down")) },
  ]);
  const noSocket = (_, __, response) => sendJson(response, 200, { conversationId: "c" });
  for (const wire of [STAND_INS.uipath.wire(crashing), noSocket]) {
    expect(await ask("uipath", wire, crashing)).toMatchObject({
      outcome: "fault",
      gist: "its socket closed",
    });
  }
});
