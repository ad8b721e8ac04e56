import type { ServerResponse } from "node:http";
import { setTimeout as sleep } from "node:timers/promises";
import { openaiChat } from "../../../src/models/openai-chat/index.js";
import { type Figure, median, type Part, rounded } from "../part.js";
import { eventsOf } from "./events.js";
import { play } from "./play.js";
import { clientOf, memoryOf, type Served, serve, startGuard, startModel } from "./proxies.js";
import { SESSION_BYTES } from "./session.js";
import { newTag, sessionUpTo } from "./wire.js";

const STREAMS = 1000;
const HISTORY_BYTES = 50_000;
const EVENT_EVERY_MS = 200;
const REQUESTS = 100_000;
const AT_ONCE = 8;

export const load: Part = {
  name: "guard-load",
  async *measure(folder): AsyncIterable<Figure> {
    yield* manyStreams(folder);
    const model = await startModel();
    const guard = await startGuard(model.url, folder);
    try {
      yield await manyRequests(guard);
    } finally {
      await Promise.all([guard.stop(), model.stop()]);
    }
  },
};

/** Each stream has its own history and its own reply, and none goes on until all are open. */
async function* manyStreams(folder: string): AsyncIterable<Figure> {
  const replyFor = (tag: string): string[] => {
    const text = `This is the reply to ${tag}, and it goes on for a while. `.repeat(8);
    const call = { id: tag, name: "bash", arguments: `{"command":"npm test -- ${tag}"}` };
    return eventsOf({ text, calls: [call] }, /.{1,8}/g);
  };
  const open: { response: ServerResponse; events: string[] }[] = [];
  const model = await serve((request, response) => {
    request.resume().on("end", () => {
      response.setHeader("content-type", "text/event-stream");
      open.push({ response, events: replyFor(request.url?.split("?")[1] ?? "") });
    });
  });
  const guard = await startGuard(model.url, folder);
  const { post, pool } = clientOf(guard);
  try {
    const atRest = memoryOf(guard).now;
    const request = sessionUpTo(HISTORY_BYTES, openaiChat, true).at(-1);
    let ended = 0;
    const streams: Promise<boolean>[] = [];
    for (const tag of Array.from({ length: STREAMS }, newTag)) {
      const isWhole = post(`${openaiChat.path}?${tag}`, request?.(tag) ?? "").then(
        ({ text }) => textAndCalls(text) === textAndCalls(replyFor(tag).join("")),
        () => false,
      );
      streams.push(isWhole.finally(() => ended++));
      while (open.length + ended < streams.length - AT_ONCE) await sleep(1);
    }
    while (open.length + ended < STREAMS) await sleep(10);
    while (open.some(({ events }) => events.length > 0)) {
      for (const { response, events } of open) response.write(events.shift() ?? "");
      await sleep(EVENT_EVERY_MS);
    }
    for (const { response } of open) response.end();

    const whole = (await Promise.all(streams)).filter(Boolean).length;
    const { peak } = memoryOf(guard);
    yield {
      what: `${STREAMS} streams at once, each with ${HISTORY_BYTES / 1000} KB of history`,
      measured: `${whole} came whole, at a peak of ${peak} MB (${atRest} MB at rest)`,
      target: { text: "none lost, under 400 MB", isMet: whole === STREAMS && peak < 400 },
    };
  } finally {
    await Promise.all([pool.destroy(), guard.stop(), model.stop()]);
  }
}

/** What a stream says, however it was cut into events. */
function textAndCalls(stream: string): string {
  const pieces = stream.matchAll(/"(?:content|arguments|name)":"((?:[^"\\]|\\.)*)"|\[DONE\]/g);
  return [...pieces].map(([all, piece]) => piece ?? all).join("");
}

/** Every session is new, and has a key of its own. */
async function manyRequests(guard: Served): Promise<Figure> {
  const session = sessionUpTo(SESSION_BYTES, openaiChat, false);
  const samples: number[] = [];
  const agent = async (): Promise<void> => {
    while (samples.length * session.length < REQUESTS) {
      const client = clientOf({ ...guard, headers: { authorization: `Bearer ${newTag()}` } });
      await play(client, openaiChat.path, session);
      await client.pool.close();
      samples.push(memoryOf(guard).now);
    }
  };
  await Promise.all(Array.from({ length: AT_ONCE }, agent));
  const size = Math.floor(samples.length / 5);
  const fifths = [0, 1, 2, 3, 4].map((at) => median(samples.slice(at * size, (at + 1) * size)));
  // The caches fill in the first fifth.
  const growth = (fifths[4] ?? 0) / (fifths[1] ?? 0);
  return {
    what: `Memory in each fifth of ${samples.length * session.length} requests`,
    measured: `${fifths.map(Math.round).join(", ")} MB; the last is ${rounded(growth)} times the second`,
    target: { text: "at most 1.1", isMet: growth <= 1.1 },
  };
}
