import { anthropic } from "../../../src/models/anthropic/index.js";
import { openaiChat } from "../../../src/models/openai-chat/index.js";
import { quantile } from "../../../src/stats/descriptive.js";
import { type Figure, interleave, median, type Part, ratioOf, rounded } from "../part.js";
import { play, playAtOnce } from "./play.js";
import {
  type Client,
  clientOf,
  cpuTimeOf,
  type Served,
  startBareProxy,
  startGuard,
  startModel,
} from "./proxies.js";
import { RIVALS } from "./rivals.js";
import { SESSION_BYTES } from "./session.js";
import { sessionUpTo } from "./wire.js";

/** Sessions. V8 compiles the guard's code over its first few thousand requests. */
const WARM_UP = 40;
const EARLY = 8;
const BURSTS = 5;
const ROUNDS = 12;
const AT_ONCE = 16;
const WIRES = [
  { name: "Chat Completions", api: openaiChat, stream: false },
  { name: "Chat Completions, streamed", api: openaiChat, stream: true },
  { name: "Anthropic Messages", api: anthropic, stream: false },
];

export const roundTrip: Part = {
  name: "guard",
  async *measure(folder): AsyncIterable<Figure> {
    const model = await startModel();
    const [guard, bare] = [await startGuard(model.url, folder), await startBareProxy(model.url)];
    try {
      for (const wire of WIRES) yield* againstBare(wire, guard, bare);
    } finally {
      await Promise.all([guard, bare, model].map(({ stop }) => stop()));
    }
  },
};

async function* againstBare(
  { name, api, stream }: (typeof WIRES)[number],
  guard: Served,
  bare: Served,
): AsyncIterable<Figure> {
  const session = sessionUpTo(SESSION_BYTES, api, stream);
  const [ours, theirs] = [clientOf(guard), clientOf(bare)];
  const each = <Sample>(
    rounds: number,
    sample: (client: Client) => Promise<Sample>,
  ): Promise<Record<"guard" | "bare", Sample[]>> =>
    interleave(rounds, { guard: () => sample(ours), bare: () => sample(theirs) });

  const warming = await each(WARM_UP, (client) => play(client, api.path, session));
  const times = await each(ROUNDS, (client) => play(client, api.path, session));
  const [ourTimes, theirTimes] = [times.guard.flat(), times.bare.flat()];
  const [ourMedian, theirMedian] = [median(ourTimes), median(theirTimes)];
  yield {
    what: `${name}, median round trip over ${session.length} turns`,
    measured: ratioOf(ourMedian, theirMedian, "ms"),
    target: { text: "at most 1.5", isMet: ourMedian <= 1.5 * theirMedian },
  };
  const early = (all: number[][]): number => median(all.slice(0, EARLY).flat());
  yield {
    what: `  in the first ${EARLY} sessions`,
    measured: ratioOf(early(warming.guard), early(warming.bare), "ms"),
  };
  const slow = (all: number[]): number => quantile(all, 0.99) ?? 0;
  yield { what: "  99th percentile", measured: ratioOf(slow(ourTimes), slow(theirTimes), "ms") };

  const before = cpuTimeOf(guard);
  const rates = await each(BURSTS, (client) => playAtOnce(AT_ONCE, client, api.path, session));
  const [ourRate, theirRate] = [median(rates.guard), median(rates.bare)];
  yield {
    what: `  throughput, ${AT_ONCE} sessions at once`,
    measured: ratioOf(ourRate, theirRate, "a second"),
    target: { text: "at least 0.67", isMet: ourRate >= (2 / 3) * theirRate },
  };
  const cost = (cpuTimeOf(guard) - before) / (BURSTS * AT_ONCE * session.length);
  yield { what: "  the guard's processor time", measured: `${rounded(cost)} ms a request` };
  await Promise.all([ours.pool.close(), theirs.pool.close()]);
}

export const rivals: Part = {
  name: "guard-rivals",
  async *measure(folder): AsyncIterable<Figure> {
    const model = await startModel();
    const guard = await startGuard(model.url, folder);
    try {
      for (const rival of RIVALS) {
        const other = await rival.start(model.url);
        try {
          yield* againstRival(rival.name, clientOf(guard), clientOf(other));
        } finally {
          await other.stop();
        }
      }
    } finally {
      await Promise.all([guard.stop(), model.stop()]);
    }
  },
};

async function* againstRival(name: string, ours: Client, theirs: Client): AsyncIterable<Figure> {
  const { path } = openaiChat;
  for (const stream of [false, true]) {
    const session = sessionUpTo(SESSION_BYTES, openaiChat, stream);
    const times = await interleave(4, {
      ours: () => play(ours, path, session),
      theirs: () => play(theirs, path, session),
    });
    // The first round warms both up.
    const [our, their] = [median(times.ours.slice(1).flat()), median(times.theirs.slice(1).flat())];
    yield {
      what: `${name}, median round trip${stream ? ", streamed" : ""}`,
      measured: ratioOf(our, their, "ms"),
      target: { text: "under 1", isMet: our < their },
    };
  }
  const session = sessionUpTo(SESSION_BYTES, openaiChat, false);
  const rates = await interleave(1, {
    ours: () => playAtOnce(AT_ONCE, ours, path, session),
    theirs: () => playAtOnce(AT_ONCE, theirs, path, session),
  });
  const [our, their] = [median(rates.ours), median(rates.theirs)];
  yield {
    what: `${name}, throughput`,
    measured: ratioOf(our, their, "a second"),
    target: { text: "over 1", isMet: our > their },
  };
  await Promise.all([ours.pool.close(), theirs.pool.close()]);
}
