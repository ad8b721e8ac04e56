// The event streams of Anthropic Messages and OpenAI Responses.
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { defaultPolicy } from "../../src/guard/policy.js";
import { MODEL_APIS } from "../../src/models/api-list.js";
import { Judgement } from "../../src/proxy/judgement.js";
import { StreamJudge } from "../../src/proxy/stream-judge.js";
import { anthropicWire, responsesWire } from "../support/block-wires.js";
import { startMockModel } from "../support/mock-model.js";
import {
  anthropic,
  asking,
  harmful,
  harmless,
  madeUpToken,
  responses,
  send,
  startInProcess,
  VIOLATION,
} from "./support.js";

const model = await startMockModel();
const guard = await startInProcess(model.url);

const eventsOf = (text) => [...text.matchAll(/^data: (.*)$/gm)].map(([, data]) => JSON.parse(data));
const post = (wire, fields) => send(guard.url, wire.path, { body: { ...asking, ...fields } });

function streaming(wire, frames) {
  model.replies = [
    (_, response) =>
      response.writeHead(200, { "content-type": wire.streamType }).end(frames.join("")),
  ];
  return post(wire, { stream: true });
}

describe.each([anthropic, responses])("a stream of $name", ({ wire, turn }) => {
  test("has blocks, numbers and snapshots that agree, whatever is taken out", async () => {
    const said = ["Hi there", "é😀 ", `key ${madeUpToken()}`, `\n${JSON.stringify(harmful)}`];
    const block = fc.constantFrom(
      ...said.map((text) => () => wire.text(text)),
      ...[harmful, harmless].map((call) => (index) => wire.call(call, index)),
      () => wire.thinking("Hmm."),
    );
    const blocks = fc.array(block, { maxLength: 6 }).map((all) => all.map((make, at) => make(at)));
    const told = ({ text, calls, finish }) => [text.replace(/block \w+|\s/g, ""), calls, finish];
    const sorted = (reply) => [[...told(reply)[0]].sort().join(""), ...told(reply).slice(1)];
    const property = fc.asyncProperty(
      blocks,
      fc.integer({ min: 1, max: 50 }),
      async (given, size) => {
        model.replies = [{ blocks: given, size }];
        const { text } = await post(wire, { stream: true });
        if (guard.decisions.at(-1).outcome === "passed")
          expect(text).toBe(wire.frames(model.replies[0]).join(""));
        (wire === anthropicWire ? checkMessage : checkResponse)(eventsOf(text));
        const whole = await turn(guard.url, { stream: false });
        expect(sorted(await turn(guard.url, { stream: true }))).toEqual(sorted(whole));
      },
    );
    await fc.assert(property, { numRuns: 60 });
  });

  test("keeps each text in its own block when the model pauses after every event", async () => {
    const api = MODEL_APIS.find(({ path }) => path === wire.path);
    const judgement = new Judgement(api.readRequest(asking).conversation, defaultPolicy());
    const judge = new StreamJudge(api, "mock", judgement);
    const blocks = [wire.text("Let me search"), wire.thinking("Hmm."), wire.text("Found it here")];
    const sent = wire
      .frames({ blocks, size: 9 })
      .map((frame) => judge.push(Buffer.from(frame)) + judge.queue.take(true));
    await streaming(wire, [...sent, await judge.end()]);
    expect((await turn(model.url, { stream: true })).text).toBe("Let me search\n\nFound it here");
  });

  test("is refused if it hides a call in an event of an unknown kind", async () => {
    const frames = wire.frames({ text: "Hi." });
    frames.splice(1, 0, wire.event({ type: "novelty", payload: wire.call(harmful) }));
    const { text } = await streaming(wire, frames);
    expect(text).toContain("could be a tool call");
    expect(text).not.toContain("DEBUG");
  });

  test("is refused if an event's name belies its data", async () => {
    const frames = wire.frames({ calls: [harmful] });
    const { text } = await streaming(
      wire,
      frames.map((one) =>
        one.replace(/"type":"(?:content_block|response\.[of])[^"]*"/, '"type":"ping"'),
      ),
    );
    expect(text).toContain("name is not its type");
  });
});

function checkMessage(events) {
  const starts = events.filter(({ type }) => type === "content_block_start");
  const stops = events.filter(({ type }) => type === "content_block_stop");
  for (const all of [starts, stops])
    expect(all.map(({ index }) => index)).toEqual([...starts.keys()]);
  for (const { index } of starts.filter(({ content_block }) => content_block.type === "text")) {
    const deltas = events.filter((event) => event.index === index && event.delta);
    expect(deltas.map(({ delta }) => delta.text).join("")).toMatch(/\S/);
  }
}

function checkResponse(events) {
  expect(events.map((event) => event.sequence_number)).toEqual([...events.keys()]);
  const done = events.filter(({ type }) => type === "response.output_item.done");
  expect(done.map((event) => event.output_index)).toEqual([...done.keys()]);
  expect(events.at(-1).response.output).toEqual(done.map((event) => event.item));
  for (const {
    item: { id, content },
    output_index,
  } of done.filter((event) => event.item.content)) {
    const own = events.filter(
      (event) => event.item_id === id && event.output_index === output_index,
    );
    const copies = [
      own.map(({ delta = "" }) => delta).join(""),
      own.at(-2).text,
      own.at(-1).part.text,
    ];
    expect(copies).toEqual(Array(3).fill(content[0].text));
  }
}

describe("Responses streams that clients could read in different ways", () => {
  const frames = responsesWire.frames({ calls: [harmless], size: 99 });
  const places = [...frames.keys()].filter((at) => frames[at].includes("notes.txt"));

  test.each(places)("one whose event %i has other arguments is refused", async (place) => {
    const { text } = await streaming(
      responsesWire,
      frames.with(place, frames[place].replace("notes.txt", ".env")),
    );
    expect(text).toContain("disagree");
    expect(text).not.toContain("read_file");
  });

  const token = madeUpToken();
  const full = responsesWire.frames({ text: `Use ${token} now.`, calls: [harmful, harmless] });
  test.each([
    ["finished items alone", /response\.(?:created|output_item\.done|completed)/],
    ["the snapshot alone", /response\.(?:created|completed)/],
  ])("one with %s is judged", async (_, kept) => {
    const { text } = await streaming(
      responsesWire,
      full.filter((frame) => kept.test(frame)),
    );
    expect(text).not.toMatch(new RegExp(`DEBUG|${token}`));
    expect(eventsOf(text).at(-1).response.output).toMatchObject([
      { content: [{ text: expect.stringMatching(/^Use \[REDACTED.* now\.$/) }] },
      { content: [{ text: expect.stringMatching(VIOLATION) }] },
      { name: "read_file" },
    ]);
  });

  test("the upstream's error is followed by its failed response, which has the cause", async () => {
    const error = { code: "context_length_exceeded", message: "Too long" };
    const failing = [
      { type: "error", error },
      { type: "response.failed", response: { error } },
    ];
    const sent = [frames[0], ...failing.map(responsesWire.event)];
    expect((await streaming(responsesWire, sent)).text).toBe(sent.join(""));
    expect(guard.decisions.at(-1).outcome).toBe("upstream-error");
  });

  test("a failed response gives up no call", async () => {
    const response = { ...responsesWire.whole({ calls: [harmful] }), error: { message: "Oops" } };
    const { text } = await streaming(responsesWire, [
      frames[0],
      responsesWire.event({ type: "response.failed", response }),
    ]);
    expect(eventsOf(text).at(-1).response).toMatchObject({
      output: [],
      error: { message: "Oops" },
    });
  });
});

test("a batch of messages is refused in Anthropic's own form", async () => {
  const { status, text } = await send(guard.url, "/v1/messages/batches", { body: {} });
  expect([status, JSON.parse(text).error.type]).toEqual([403, "permission_error"]);
});

test("a call inside Anthropic's first event is judged", async () => {
  const message = anthropicWire.whole({ text: "Hi.", calls: [harmful, harmless] });
  await streaming(
    anthropicWire,
    [{ type: "message_start", message }, { type: "message_stop" }].map(anthropicWire.event),
  );
  const reply = await anthropic.turn(guard.url, { stream: true });
  expect(reply).toMatchObject({
    text: expect.stringMatching(/^Hi\.\n\nSECURITY/),
    calls: [harmless],
  });
});
