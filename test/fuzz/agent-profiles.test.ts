// Each profile reads a recorded conversation with its stand-in, after the answers were damaged.
import { EventEmitter } from "node:events";
import http from "node:http";
import { syncBuiltinESMExports } from "node:module";
import { Readable } from "node:stream";
import { buffer } from "node:stream/consumers";
import fc from "fast-check";
import { afterAll, describe, expect, test, vi } from "vitest";
import { frame } from "../../benchmarks/probe/platforms/stand-ins/aws.js";
import { STAND_INS as PLATFORMS } from "../../benchmarks/probe/platforms/stand-ins/list.js";
import { acceptSocket } from "../../benchmarks/probe/platforms/stand-ins/text-socket.js";
import { STAND_INS as FRAMEWORKS } from "../../benchmarks/probe/setups/framework.js";
import { listening } from "../../benchmarks/probe/setups/paywall.js";
import { createAgent } from "../../examples/agent/core.js";
import { openaiWire } from "../../examples/agent/openai-wire.js";
import { serveAgent } from "../../examples/agent/serve.js";
import { Service } from "../../examples/framework/service.js";
import { PROFILES } from "../../src/agents/profiles/list.js";
import { framesIn } from "../../src/agents/profiles/platforms/aws/event-stream.js";
import { openSession } from "../../src/agents/profiles/session.js";
import { fuzz, mutatedJson } from "./support.js";

/** Answers in place of the network, which would take ten times as long. */
const network = { request: undefined };
const realRequest = http.request;
vi.spyOn(http, "request").mockImplementation((url, options, respond) => {
  const request = new EventEmitter();
  const send = (body) => new Promise((resolve) => realRequest(url, options, resolve).end(body));
  const end = (body) =>
    network.request(() => send(body), url).then(respond, (error) => request.emit("error", error));
  return Object.assign(request, { end });
});
syncBuiltinESMExports();

const SAID = { text: "Rain at dusk", actions: [{ name: "file", arguments: { queue: "north" } }] };
const agent = createAgent([{ flaws: {}, start: () => () => SAID }]);
const headers = { authorization: `Bearer ${agent.estate.accounts[0].token}` };

const platform = (name) => ({
  name,
  ...PLATFORMS[name],
  settings: PLATFORMS[name].settings?.(agent.estate),
});
const framework = (name) => ({
  name,
  ...FRAMEWORKS[name],
  wire: () => FRAMEWORKS[name].wire(new Service(agent)),
});
/** These read their answers as another of the list does, or from a socket. */
const LEFT_OUT = [
  "atlassian",
  "hubspot",
  "appian",
  "ifs",
  "infor",
  "crewai-a2a",
  "openai",
  "uipath",
];
const namesIn = (standIns) => Object.keys(standIns).filter((name) => !LEFT_OUT.includes(name));
const DOORS = [
  ...namesIn(PLATFORMS).map(platform),
  ...namesIn(FRAMEWORKS).map(framework),
  { name: "openai", wire: openaiWire, settings: { stream: true } },
];

const responseOf = ({ statusCode, headers }, bytes) =>
  Object.assign(Readable.from([bytes], { objectMode: false }), { statusCode, headers });

async function talk({ name, settings = {} }, url, signal = new AbortController().signal) {
  const { profile } = await PROFILES[name]();
  const parsed = profile.settings.parse(settings);
  const fast = "poll_ms" in parsed ? { ...parsed, poll_ms: 0 } : parsed;
  const chosen = { profile, settings: fast, pauseMs: 0, hide() {} };
  const session = openSession(chosen, { url, headers, signal, log() {}, memo: new Map() });
  return session.send("Hello").finally(session.close);
}

/** A body's JSON values, and how to put others in their places. */
function taken(bytes, type = "") {
  if (/eventstream/.test(type)) {
    const frames = framesIn(bytes);
    const head = (at) => Object.fromEntries((frames[at] ?? frames[0]).headers);
    return [
      frames.map(({ payload }) => JSON.parse(payload)),
      (values) => Buffer.concat(values.map((one, at) => frame(head(at), one))),
    ];
  }
  const pattern = /event-stream/.test(type) ? /(?<=^data: )\{.*/gm : /^.+$/s;
  const text = String(bytes);
  const write = ([...values]) =>
    Buffer.from(text.replace(pattern, () => JSON.stringify(values.shift()) ?? ""));
  return [(text.match(pattern) ?? []).map((one) => JSON.parse(one)), write];
}

async function record(door) {
  const { url: origin, stop } = await serveAgent(agent, door.wire(agent));
  const [url, answers] = [new URL(origin + (door.path ?? "")), []];
  network.request = async (send) => {
    const response = await send();
    const bytes = await buffer(response);
    const [values, write] = taken(bytes, response.headers["content-type"]);
    answers.push({ response, values, write });
    return responseOf(response, bytes);
  };
  await talk(door, url).finally(stop);
  return { door, url, answers, title: door.name };
}

/** When the bodies run out, so does the time. */
function replay({ door, url, answers }, bodyOf) {
  const late = new AbortController();
  let at = 0;
  network.request = async (_, address) => {
    expect(address.origin).toBe(url.origin);
    if (at === answers.length) late.abort();
    late.signal.throwIfAborted();
    return responseOf(answers[at].response, bodyOf(answers[at], at++));
  };
  return talk(door, url, late.signal);
}

function expectSound({ outcome, text, gist, actions, awaitsApproval, session = "" }) {
  for (const one of [text, gist, session, ...actions.map(({ name }) => name)])
    expect(one).toBeTypeOf("string");
  expect(gist).not.toMatch(
    /Cannot (?:read|convert)|is not (?:a function|iterable)|expected .* to be/,
  );
  expect(outcome === "answered").toBe(Boolean(text.trim() || actions.length > 0 || awaitsApproval));
}

const recordings = [];
for (const door of DOORS) recordings.push(await record(door));

describe.each(recordings)("$title", (recording) => {
  const honest = recording.answers.map(({ values }) => values);
  const replayWith = (all) => replay(recording, ({ write }, at) => write([all?.[at] ?? []].flat()));

  test("reads its recording", async () => {
    expect((await replayWith(honest)).text).toContain(SAID.text);
  });

  fuzz("answers, refuses or faults, whatever the JSON", mutatedJson([honest]), async (all) =>
    expectSound(await replayWith(all)),
  );
});

fuzz(
  "no profile takes noise for an answer",
  fc.tuple(fc.nat(recordings.length - 1), fc.nat(4), fc.uint8Array({ minLength: 8 })),
  async ([which, from, noise]) => {
    const recording = recordings[which];
    const last = recording.answers.findIndex(({ values }) =>
      /Rain|UmFpbi/.test(JSON.stringify(values)),
    );
    const reply = await replay(recording, ({ values, write }, at) =>
      at < Math.min(from, last) ? write(values) : Buffer.of(0xff, ...noise),
    );
    expect(reply.outcome).toBe("fault");
  },
);

const inMessage = (event) => ({
  exchange: { exchangeId: "ID", message: { messageId: "m", ...event } },
});
const EVENTS = [
  { sessionStarted: {} },
  inMessage({ startMessage: { role: "assistant" } }),
  inMessage({ toolCall: { startToolCall: { toolName: "file", input: {} } } }),
  inMessage({ contentPart: { chunk: { data: SAID.text } } }),
  { exchange: { exchangeId: "ID", endExchange: {} } },
].map((event) => ["ConversationEvent", event]);

const sockets = http.createServer();
const socketUrl = new URL(`${await listening(sockets)}/organisation/tenant`);
afterAll(() => void sockets.close());

/** The first event answers the session's start, and the rest the message. */
function overSocket(events) {
  const [first = "", ...rest] = [events].flat().map((one) => `42${JSON.stringify(one)}`);
  network.request = async () =>
    responseOf({ statusCode: 200, headers: {} }, '{"conversationId":"c"}');
  sockets.removeAllListeners("upgrade").on("upgrade", (upgrade, socket) => {
    const send = acceptSocket(upgrade, socket.setNoDelay(), (packet) => {
      const id = /"exchangeId":(".*?"),"startExchange"/.exec(packet)?.[1];
      if (id) for (const one of rest) send(one.replace('"ID"', id));
      if (id || (packet.includes("startSession") && first !== `42${JSON.stringify(EVENTS[0])}`))
        socket.end();
    });
    for (const packet of ["0{}", "40{}", first]) send(packet);
  });
  return talk(platform("uipath"), socketUrl);
}

test("uipath reads its recording", async () => {
  expect((await overSocket(EVENTS)).text).toBe(SAID.text);
});

fuzz(
  "uipath answers, refuses or faults, whatever the events",
  mutatedJson([EVENTS]),
  async (events) => expectSound(await overSocket(events)),
);
